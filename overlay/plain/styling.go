package plain

import (
	"slices"

	"s2c/internal/element"
	"s2c/internal/page"
)

const (
	articles = "the|its|their|this|a"
	linkers  = "to|to be|should be|of|:|="
)

// A property is a name for something with a value, and the rule that reads the value.
type property struct {
	names string
	// value is told whether the name came first, which lets any word be a token.
	value func(p *parser, named bool) bool
}

var properties = slices.Concat([]property{
	{"background|background color|background colour|background-color|bg|bg color|bg colour", colorOf(fill)},
	{"text color|text colour|font color|font colour", colorOf(textColor)},
	{"border color|border colour|border-color", colorOf(borderColor)},
	{"color :", colorOf(textColor)}, // a CSS declaration
	{"color|colour", colorOf(mainColor)},
	{"font size|font-size|text size", fontSizeOf(styled(element.FontSize))},
	{"size", fontSizeOf(bareTextSize)},
	{"font weight|font-weight|weight", (*parser).weight},
	{"width", lengthOf(element.Width)},
	{"height", lengthOf(element.Height)},
	{"gap", lengthOf(element.Gap)},
	{"radius|corner radius|border radius|border-radius", lengthOf(element.Radius)},
}, paddings())

func styled(property element.Property) func(value string) wish {
	return func(value string) wish {
		return always(page.Edit{Op: page.SetStyle, Property: property, Value: value})
	}
}

func (p *parser) styling() bool {
	return p.try(p.setting) || p.try(p.making) || p.try(p.going)
}

// setting is "set the gap to 8", or a first clause such as "gap 8".
func (p *parser) setting() bool {
	if !p.verb("set|change|update|make|use") {
		p.verbless()
	}
	return p.propertyAndValue()
}

// making is "make it red", "make the text bold" or "give it 8px padding".
func (p *parser) making() bool {
	switch {
	case p.verb("give"):
		return p.subject() && p.propertyAndValue()
	case !p.verb("make|turn|paint|color|colour"):
		return false
	case p.accept("the text|its text|their text|this text|text"):
		p.sentence.paint = textColor
		return p.try(p.boldness) || p.loneColor()
	}
	p.subject()
	p.sentence.paint = mainColor
	return p.adjective()
}

// going is the "bold" of "make it red and bold".
func (p *parser) going() bool { return p.sentences > 0 && p.adjective() }

func (p *parser) propertyAndValue() bool {
	p.accept(articles)
	p.sentence.paint = nil
	return slices.ContainsFunc(properties, func(property property) bool {
		return p.try(func() bool { return p.nameFirst(property) }) ||
			p.try(func() bool { return property.value(p, false) && p.nameLast(property) })
	})
}

func (p *parser) nameFirst(property property) bool {
	if !p.accept(property.names) {
		return false
	}
	p.owner()
	p.accept(linkers)
	return property.value(p, true)
}

func (p *parser) nameLast(property property) bool {
	p.accept("of")
	return p.accept(property.names)
}

// adjective reads a value that tells its own property.
func (p *parser) adjective() bool {
	return p.try(p.boldness) || p.try(p.loneColor) || p.try(p.extent)
}

func (p *parser) extent() bool {
	length, ok := p.length()
	switch {
	case ok && p.accept("wide"):
		return p.add(styled(element.Width)(length))
	case ok && p.accept("tall|high"):
		return p.add(styled(element.Height)(length))
	}
	return false
}
