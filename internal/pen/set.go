package pen

import (
	"slices"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/jsontree"
)

// SetProperty gives an element a value; inside an instance, by an override. A value whose
// Ref names a variable is written as that reference, and an absent value resets the property.
func (d *Document) SetProperty(id string, property element.Property, value element.Value) (edit.Patch, error) {
	s, err := d.locate(id)
	if err != nil {
		return nil, err
	}
	w := propertyWriter{site: s, values: values{s.file, s.Theme}, property: property, key: keyOf(property, s.nodeType())}
	if element.SameProperty(s.Get(property), value) {
		return edit.Patch{}, nil
	}
	if w.value = w.resolve(property, value); element.SameProperty(s.Get(property), w.value) {
		return edit.Patch{}, nil
	}
	if err := w.ensureWritable(); err != nil {
		return nil, err
	}
	splice, err := w.write()
	if err != nil {
		return nil, err
	}
	return s.patch(splice), nil
}

type propertyWriter struct {
	*site
	values
	property element.Property
	key      string
	value    element.Value
}

func (w propertyWriter) ensureWritable() error {
	isSize := w.property == element.Width || w.property == element.Height
	switch current := w.Get(w.property); {
	case w.key == "":
		return element.Refuse("a design's %s has no %s", w.nodeType(), w.property)
	case current.Type == element.TypeOpaque && current.Ref == "":
		return element.Refuse("its %s is a gradient, an image or the like, which would be lost; change it in the design", w.property)
	case w.property == element.StrokeWidth && w.Get(element.Stroke).Absent():
		return element.Refuse("it has no stroke in the design; give it one first")
	case w.property == element.Direction && current.Text == "none":
		return element.Refuse("its children are placed by hand in the design; give it a layout there")
	case isSize && w.Kind == element.KindText && w.Props["textGrowth"].Absent():
		return element.Refuse("the text takes the size of its content in the design; give it a fixed width there")
	}
	return nil
}

func (w propertyWriter) write() (edit.Splice, error) {
	isStroke := w.property == element.Stroke || w.property == element.StrokeWidth
	if stroke := w.stack.get("stroke"); isStroke && (isStrokeObject(stroke) || stroke == nil && w.file.isLegacy()) {
		return w.writeStrokeObject(stroke)
	}
	own := w.own().Get(w.key)
	if (w.key == "fill" || w.key == "stroke") && holdsHiddenPaint(own) {
		return w.writeAmongPaints(own)
	}
	if own != nil && w.isInherited() {
		return w.unset(w.key), nil
	}
	encoded, err := w.encoded(w.stack.get(w.key))
	return w.set(w.key, encoded), err
}

// isInherited reports whether the element would have the value without saying so itself.
func (w propertyWriter) isInherited() bool {
	// The editor always writes these out, unless a component does.
	if slices.Contains([]element.Property{element.FontWeight, element.StrokeWidth}, w.property) && w.beneath().get(w.key) == nil {
		return false
	}
	bare := &element.Element{Kind: w.Kind, Theme: w.Theme}
	readProperties(bare, w.nodeType(), w.beneath())
	return element.SameProperty(bare.Get(w.property), w.value)
}

// encoded spells the value; where there is none, as what cancels a component's.
func (w propertyWriter) encoded(like *jsontree.Node) (jsontree.JSON, error) {
	if !w.value.Absent() || w.value.Ref != "" {
		return w.spell(w.property, w.value, like)
	}
	switch w.key {
	case "fill", "stroke", "effect":
		return jsontree.Array(), nil
	case "width", "height":
		return jsontree.Quote("fit_content"), nil
	default:
		return "", element.Refuse("its %s comes from its component, and an instance cannot unset it", w.property)
	}
}

// shownPaint returns the one fill that is switched on, or nil.
func shownPaint(paints *jsontree.Node) *jsontree.Node {
	if shown := enabled(paints); len(shown) == 1 {
		return shown[0]
	}
	return nil
}

// holdsHiddenPaint reports whether a fill keeps one that is switched off, to come back to.
func holdsHiddenPaint(paints *jsontree.Node) bool {
	return paints.IsArray() && len(enabled(paints)) < len(paints.Children()) ||
		paints.Get("enabled").Is("false") && paints.Get("type").String() != "color"
}

func (w propertyWriter) writeAmongPaints(paints *jsontree.Node) (edit.Splice, error) {
	shown := shownPaint(paints)
	if w.value.Absent() && shown != nil {
		return paints.Remove(shown), nil
	}
	encoded, err := w.encoded(shown)
	switch {
	case shown != nil:
		return shown.Replace(encoded), err
	case paints.IsArray():
		return paints.InsertItem(len(paints.Children()), encoded), err
	default:
		return paints.Replace(jsontree.Array(paints.JSON(), encoded)), err
	}
}

// writeStrokeObject edits a stroke of format 2.11 or older. An override holds the whole object.
func (w propertyWriter) writeStrokeObject(stroke *jsontree.Node) (edit.Splice, error) {
	isOwn := stroke != nil && stroke == w.own().Get("stroke")
	if isOwn && w.value.Absent() && w.isInherited() {
		return w.unset("stroke"), nil
	}
	key := "fill"
	if w.property == element.StrokeWidth {
		key = "thickness"
	}
	encoded, err := w.encoded(stroke.Get(key))
	if isOwn {
		return stroke.Set(key, encoded), err
	}
	members := []jsontree.Member{{Key: "thickness", Value: "1"}}
	if stroke != nil {
		members = nil
	}
	for _, member := range stroke.Children() {
		members = append(members, jsontree.Member{Key: member.Key, Value: member.JSON()})
	}
	if i := slices.IndexFunc(members, func(m jsontree.Member) bool { return m.Key == key }); i >= 0 {
		members[i].Value = encoded
	} else {
		members = append(members, jsontree.Member{Key: key, Value: encoded})
	}
	return w.set("stroke", jsontree.Object(members...)), err
}
