package plain

import (
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/lazy"
	"s2c/internal/style"
)

// A fraction needs its unit: "gap 1.5" is hardly in pixels.
var lengthSyntax = lazy.Regexp(`^(\d{1,4})$|^(\d{1,4}|\d{0,4}\.\d{1,4})(px|rem)$`)

// length reads a length in pixels or rems.
func (p *parser) length() (string, bool) {
	text := strings.ToLower(p.next(false))
	switch {
	case p.accept("px|pixel|pixels"):
		text += "px"
	case p.accept("rem"):
		text += "rem"
	}
	parts := lengthSyntax().FindStringSubmatch(text)
	if parts != nil && parts[1] != "" {
		text += "px"
	}
	return text, parts != nil
}

func lengthOf(property element.Property) func(*parser, bool) bool {
	return func(p *parser, _ bool) bool {
		length, ok := p.length()
		return ok && p.add(styled(property)(length))
	}
}

// smallestFont is in pixels. "size 2" is a step of some scale.
const smallestFont = 6

func fontSizeOf(resize func(value string) wish) func(*parser, bool) bool {
	return func(p *parser, _ bool) bool {
		length, ok := p.length()
		pixels, _ := style.ParseNumber(length, style.RootFontSize)
		return ok && pixels.Float() >= smallestFont && p.add(resize(length))
	}
}

func bareTextSize(value string) wish { return only(isBareText, styled(element.FontSize)(value)) }

func (p *parser) weight(bool) bool {
	name := strings.ToLower(p.next(false))
	if name == "semi" || name == "extra" {
		name += p.next(false)
	}
	weight, ok := style.ParseWeight(strings.NewReplacer("semi-", "semi", "extra-", "extra", "regular", "normal").Replace(name))
	value := element.FormatNumber(weight.Float(), 8)
	return ok && slices.Contains(strings.Fields("100 200 300 400 500 600 700 800 900"), value) && p.add(styled(element.FontWeight)(value))
}

// boldness leaves out "light", "medium", "black" and "normal", which need not be about the font.
func (p *parser) boldness() bool {
	ahead := *p
	return ahead.accept("bold|semibold|semi-bold|semi bold|extrabold|extra-bold|extra bold") && p.weight(true)
}
