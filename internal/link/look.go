package link

import "s2c/internal/element"

// look is an element's style as one number for each trait: unset, unknown, or a hash of the value.
type look [8]uint32

const (
	unset uint32 = iota
	unknown
)

// trait is a property that helps to tell elements apart.
type trait struct {
	property element.Property
	// same is scored for equal values, both for values that differ, and one when only one side has any.
	same, both, one int
}

// One linked value in five has drifted, so that having a property counts beside its value.
var (
	boxTraits = []trait{
		{element.Fill, 30, 15, -10},
		{element.Stroke, 30, 20, -10},
		{element.Radius, 25, 15, -8},
		{element.Padding, 30, 12, -6},
		{element.Gap, 30, 15, -6},
		{element.Direction, 15, -25, 0},
		{element.Height, 25, 0, 0},
		{element.Width, 20, 0, 0},
	}
	textTraits = []trait{
		{element.TextColor, 15, 0, 0},
		{element.FontSize, 25, 0, 0},
		{element.FontWeight, 15, 5, -8},
	}
)

func traitsOf(kind element.Kind) []trait {
	if kind == element.KindBox {
		return boxTraits
	}
	return textTraits
}

func lookOf(e *element.Element) (l look) {
	for i, t := range traitsOf(e.Kind) {
		value, ok := e.Props[t.property]
		switch {
		case !ok || isIdle(t.property, value):
		case !value.Known(), t.property == element.Direction && (value.Text == "none" || len(e.Children) < 2 && !repeats(e.Children)):
			l[i] = unknown
		default:
			l[i] = uint32(hashText(value.Text)) | 2
		}
	}
	return l
}

func isSet(e *element.Element, property element.Property) bool {
	return !isIdle(property, e.Props[property])
}

func isIdle(property element.Property, value element.Value) bool {
	switch {
	case value.Absent(), value.Text == "0" && property != element.Opacity:
		return true
	case value.Type == element.TypeColor:
		return len(value.Text) == len("#RRGGBBAA") && value.Text[7:] == "00"
	default:
		return property == element.FontWeight && value.Text == "400"
	}
}

// painted reports whether a box has a fill or a stroke.
func (l *look) painted() bool { return l[0] != unset || l[1] != unset }

// agreement scores how alike two elements of one kind look.
func (l *look) agreement(other *look, traits []trait) (score int) {
	for i := range traits {
		switch a, b := l[i], other[i]; {
		case a == unknown || b == unknown || a|b == unset:
		case a == b:
			score += traits[i].same
		case a == unset || b == unset:
			score += traits[i].one
		default:
			score += traits[i].both
		}
	}
	return score
}

// shared lists the properties that are equal in two elements of one kind.
func (l *look) shared(other *look, traits []trait) (properties []string) {
	for i, t := range traits {
		if l[i] > unknown && l[i] == other[i] {
			properties = append(properties, string(t.property))
		}
	}
	return properties
}
