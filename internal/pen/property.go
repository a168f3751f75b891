package pen

import (
	"cmp"
	"strings"

	"s2c/internal/element"
	"s2c/internal/jsontree"
)

// Shape is the property that holds a node's type, such as "ellipse".
const Shape element.Property = "type"

// readProperties gives each property one spelling across format versions, so that an
// upgrade is no change. Those it does not know stay as opaque values under their own key.
func readProperties(e *element.Element, nodeType string, stack layers) {
	e.Props = map[element.Property]element.Value{Shape: element.Opaque(strings.TrimSuffix(nodeType, "_font"))}
	switch nodeType {
	case "frame":
		e.Props[element.Direction] = element.Text("horizontal")
	case "group":
		e.Props[element.Direction] = element.Text("none")
	}
	for _, l := range stack {
		r := propertyReader{e, values{l.scope.doc, e.Theme}}
		for _, member := range l.node.Children() {
			r.read(member.Key, member)
		}
	}
	if nodeType == "ref" {
		e.Props["ref"] = element.Opaque(stack.get("ref").String()) // a component that is not at hand
	}
	readPosition(e, stack)
	dropIdleProperties(e)
}

type propertyReader struct {
	e *element.Element
	values
}

func (r propertyReader) set(property element.Property, value element.Value) {
	if value.Absent() {
		delete(r.e.Props, property)
	} else {
		r.e.Props[property] = value
	}
}

func (r propertyReader) read(key string, node *jsontree.Node) {
	switch property := element.Property(key); key {
	case "id", "type", "name", "children", "descendants", "ref", "x", "y",
		"reusable", "slot", "placeholder", "context", "metadata":
	case "content", "fontFamily", "icon", "layout", "justifyContent", "alignItems", "textAlign":
		r.set(property, r.text(node))
	case "gap", "opacity", "fontSize", "lineHeight", "letterSpacing":
		r.set(property, r.number(node))
	case "padding", "cornerRadius", "strokeWidth":
		r.set(property, r.sides(node))
	case "width", "height":
		r.set(property, r.size(node))
	case "fontWeight":
		r.set(property, r.weight(node))
	case "fill":
		r.set(paintProperty(r.e.Kind), r.paint(node))
	case "enabled":
		r.set(element.Visible, element.Text(string(node.Raw())))
	case "effect":
		r.set(element.Shadow, r.effects(node))
	case "stroke":
		r.readStroke(node)
	case "iconFontName":
		r.read("icon", node)
	case "iconFontFamily":
		r.read("library", node)
	case "strokeAlignment":
		alignment := map[string]string{"inside": "inner", "inner": "inner", "outside": "outer", "outer": "outer"}[node.String()]
		r.set(property, opaqueText(alignment))
	default:
		r.set(property, opaque(node))
	}
}

// paintProperty returns what a node's `fill` paints.
func paintProperty(kind element.Kind) element.Property {
	if kind == element.KindText || kind == element.KindIcon {
		return element.TextColor
	}
	return element.Fill
}

// isStrokeObject reports whether a stroke has the shape used up to format 2.11.
func isStrokeObject(stroke *jsontree.Node) bool {
	return stroke.IsObject() && stroke.Get("type") == nil
}

func (r propertyReader) readStroke(stroke *jsontree.Node) {
	if !isStrokeObject(stroke) {
		r.set(element.Stroke, r.paint(stroke))
		return
	}
	r.set(element.Stroke, r.paint(stroke.Get("fill")))
	flattened := map[string]string{"thickness": "strokeWidth", "align": "strokeAlignment", "cap": "strokeLinecap", "join": "strokeLinejoin"}
	for _, member := range stroke.Children() {
		if member.Key != "fill" {
			r.read(cmp.Or(flattened[member.Key], member.Key), member)
		}
	}
}

// readPosition keeps x and y only where they place the node.
func readPosition(e *element.Element, stack layers) {
	position := func() element.Value {
		return element.Opaque(element.Number(stack.get("x").Float()).Text + ", " + element.Number(stack.get("y").Float()).Text)
	}
	switch {
	case e.Parent == nil:
		e.Props[element.Canvas] = position()
	case e.Parent.Props[element.Direction].Text == "none", stack.get("layoutPosition").String() == "absolute":
		e.Props["position"] = position()
	}
}

// dropIdleProperties removes what has no effect on the drawing.
func dropIdleProperties(e *element.Element) {
	if e.Props[element.Stroke].Absent() {
		for _, property := range []element.Property{element.StrokeWidth, "strokeAlignment", "strokeLinecap", "strokeLinejoin"} {
			delete(e.Props, property)
		}
	} else if e.Props[element.StrokeWidth].Absent() {
		e.Props[element.StrokeWidth] = element.Number(1)
	}
	if e.Kind == element.KindText && e.Props["textGrowth"].Absent() {
		delete(e.Props, element.Width)
		delete(e.Props, element.Height)
	}
}
