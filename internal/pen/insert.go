package pen

import (
	"cmp"
	"maps"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/jsontree"
)

// Insert adds a subtree of boxes, text and icons to a parent, after the child afterID or
// first if that is "", and returns its new ID. Properties that a node cannot have are left out.
// On another occasion the same edit gets other IDs.
func (d *Document) Insert(parentID, afterID string, subtree *element.Element, occasion string) (edit.Patch, string, error) {
	parent, err := d.locate(parentID)
	if err != nil {
		return nil, "", err
	}
	w := nodeWriter{values{parent.file, parent.Theme}, parent.newIDs(afterID + subtree.Label() + occasion)}
	id := w.ids.next()
	node, err := w.node(subtree, id)
	if err != nil {
		return nil, "", err
	}
	splice, err := parent.attach(afterID, node)
	if err != nil {
		return nil, "", err
	}
	return parent.patch(splice), parent.file.prefix + id, nil
}

type nodeWriter struct {
	values
	ids *idSource
}

func (w nodeWriter) node(e *element.Element, id string) (jsontree.JSON, error) {
	nodeType := w.typeOf(e)
	if nodeType == "" || len(e.Children) > 0 && nodeType != "frame" {
		return "", element.Refuse("%s is a drawing, which has to be made in the design", e.Label())
	}
	members, err := w.properties(e, nodeType)
	if err != nil {
		return "", err
	}
	members["type"], members["id"] = jsontree.Quote(nodeType), jsontree.Quote(id)
	if e.Name != "" {
		members["name"] = jsontree.Quote(e.Name)
	}
	w.addCompanions(members, e, nodeType)
	children := make([]jsontree.JSON, len(e.Children))
	for i, child := range e.Children {
		if children[i], err = w.node(child, w.ids.next()); err != nil {
			return "", err
		}
	}
	if len(children) > 0 {
		members["children"] = jsontree.Array(children...)
	}
	var ordered []jsontree.Member
	for key, value := range members {
		ordered = append(ordered, jsontree.Member{Key: key, Value: value})
	}
	slices.SortFunc(ordered, func(a, b jsontree.Member) int {
		return cmp.Or(keyRank(a.Key, nodeType)-keyRank(b.Key, nodeType), cmp.Compare(a.Key, b.Key))
	})
	return jsontree.Object(ordered...), nil
}

func (w nodeWriter) typeOf(e *element.Element) string {
	switch shape := e.Props[Shape].Text; {
	case e.Kind == element.KindText:
		return "text"
	case e.Kind == element.KindIcon && w.doc.isLegacy():
		return "icon_font"
	case e.Kind == element.KindIcon:
		return "icon"
	case e.Kind != element.KindBox:
		return ""
	case shape == "rectangle", shape == "ellipse":
		return shape
	default:
		return "frame"
	}
}

func (w nodeWriter) properties(e *element.Element, nodeType string) (map[string]jsontree.JSON, error) {
	members := map[string]jsontree.JSON{}
	for _, property := range slices.Sorted(maps.Keys(e.Props)) {
		key, value := keyOf(property, nodeType), w.resolve(property, e.Props[property])
		isDefault := element.SameProperty(value, element.Default(property)) || property == element.Direction && value.Text == "horizontal"
		if key == "" || isDefault && property != element.StrokeWidth {
			continue
		}
		var err error
		if members[key], err = w.spell(property, value, nil); err != nil {
			return nil, err
		}
	}
	return members, nil
}

// addCompanions adds the members without which the editor would not show a node's properties.
func (w nodeWriter) addCompanions(members map[string]jsontree.JSON, e *element.Element, nodeType string) {
	library := jsontree.Quote(cmp.Or(e.Props["library"].Text, "lucide"))
	switch nodeType {
	case "icon":
		members["library"] = library
	case "icon_font":
		members["iconFontFamily"] = library
	case "text":
		members["fontWeight"] = cmp.Or(members["fontWeight"], jsontree.Quote("normal"))
		if members["height"] != "" {
			members["textGrowth"] = jsontree.Quote("fixed-width-height")
		} else if members["width"] != "" {
			members["textGrowth"] = jsontree.Quote("fixed-width")
		}
	}
	thickness := cmp.Or(members["strokeWidth"], "1")
	delete(members, "strokeWidth")
	switch fill := members["stroke"]; {
	case fill == "":
	case w.doc.isLegacy():
		members["stroke"] = jsontree.Object(quoted("align", "inside"), jsontree.Member{Key: "thickness", Value: thickness}, jsontree.Member{Key: "fill", Value: fill})
	default:
		members["strokeWidth"], members["strokeAlignment"] = thickness, jsontree.Quote("inner")
	}
}
