package link

import (
	"cmp"
	"strings"

	"s2c/internal/element"
)

// look is an element's style, ready to compare. Each trait is unset, unknown, or a hash of its value.
type look struct {
	traits [7]uint32
	// width and height are in pixels, 0 when unknown, stretched or hugging.
	width, height float64
}

// The sizes of a box that fills its container, and of one that is as small as its content.
const stretched, hugging = -1, -2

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
		{element.Justify, 30, 0, -12},
	}
	textTraits = []trait{
		{element.TextColor, 15, 0, 0},
		{element.FontSize, 25, 0, 0},
		{element.FontWeight, 15, 5, -8},
	}
)

// Where boxTraits has the two kinds of paint.
const fill, stroke = 0, 1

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
			l.traits[i] = unknown
		default:
			l.traits[i] = uint32(hashText(value.Text)) | 2
		}
	}
	if e.Kind == element.KindBox {
		l.width, l.height = sizeOf(e.Props[element.Width]), sizeOf(e.Props[element.Height])
	}
	if e.Source != nil && e.Kind == element.KindBox {
		switch e.Source.Tag {
		case "button":
			l.width = cmp.Or(l.width, hugging)
		case "img", "Image", "NuxtImg", "video", "canvas": // a design draws its picture as a fill
			l.traits[fill] = unknown
		}
	}
	return l
}

func sizeOf(value element.Value) float64 {
	switch {
	case value.Type == element.TypeNumber:
		return value.Float()
	case strings.HasPrefix(value.Text, "fill_container"):
		return stretched
	default:
		return 0
	}
}

// sizeAgreement scores a frame's width or height against a box's.
func sizeAgreement(drawn, built float64) int {
	const smallControl = 64
	switch {
	case drawn == stretched && built > 0 && built < smallControl:
		return -40
	case drawn == stretched && built == hugging:
		return -20
	case drawn <= 0 || built <= 0:
		return 0
	case drawn == built:
		return 30
	case drawn > 2*built || built > 2*drawn:
		return -30
	default:
		return 5
	}
}

// differences counts the traits in which two looks differ.
func (l *look) differences(other *look) (count int) {
	for i, value := range l.traits {
		if value != other.traits[i] {
			count++
		}
	}
	return count
}

// IsSet reports whether an element has a property to any effect.
func IsSet(e *element.Element, property element.Property) bool {
	return !isIdle(property, e.Props[property])
}

func isIdle(property element.Property, value element.Value) bool {
	switch {
	case value.Absent(), value.Text == "0" && property != element.Opacity:
		return true
	case value.Type == element.TypeColor:
		return len(value.Text) == len("#RRGGBBAA") && value.Text[7:] == "00"
	default:
		return property == element.FontWeight && value.Text == "400" || value.Text == "start"
	}
}

// painted reports whether a box has a fill or a stroke.
func (l *look) painted() bool { return l.traits[fill] != unset || l.traits[stroke] != unset }

// clashes reports whether two boxes are known to have different fills.
func (l *look) clashes(other *look) bool {
	return l.traits[fill] != other.traits[fill] && l.traits[fill] != unknown && other.traits[fill] != unknown
}

// isRule reports whether a box is no more than a line.
func (l *look) isRule() bool { return 0 < l.height && l.height <= 2 || 0 < l.width && l.width <= 2 }

// agreement scores how much a design node looks like an element of its kind.
func (l *look) agreement(other *look, traits []trait) (score int) {
	for i := range traits {
		switch a, b := l.traits[i], other.traits[i]; {
		case a == unknown || b == unknown || a|b == unset:
		case a == b:
			score += traits[i].same
		case a == unset || b == unset:
			score += traits[i].one
		default:
			score += traits[i].both
		}
	}
	return score + sizeAgreement(l.width, other.width) + sizeAgreement(l.height, other.height)
}

// shared lists the properties that are equal in two elements of one kind.
func (l *look) shared(other *look, traits []trait) (properties []string) {
	for i, t := range traits {
		if l.traits[i] > unknown && l.traits[i] == other.traits[i] {
			properties = append(properties, string(t.property))
		}
	}
	return properties
}
