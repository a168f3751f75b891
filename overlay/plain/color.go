package plain

import (
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/lazy"
	"s2c/internal/page"
	"s2c/internal/style"
)

var (
	variableSyntax = lazy.Regexp(`^(?:var\((--[\w-]+)\)|(--[\w-]+))$`)
	tokenSyntax    = lazy.Regexp(`^[a-z]+(-[a-z0-9]+)*$`)

	// notTokens follow "colour" in everyday speech. Other words are looked up among the project's tokens.
	notTokens = strings.Fields(`
		darker lighter brighter softer stronger warmer cooler paler bolder dark light bright more less
		no not none off wrong bad broken missing different same again back later maybe
		it this that these them and to of the a is color colour image gradient blur hover mobile
		everywhere please pls plz thanks thx`)
)

// color reads a colour: by name, which the project's palette then decides, as a variable, or as hex.
func (p *parser) color(anyToken bool) (string, bool) {
	text := p.next(false)
	if parts := variableSyntax().FindStringSubmatch(text); parts != nil {
		return parts[1] + parts[2], true
	}
	name := strings.ToLower(text)
	color, isCSS := style.ParseColor(name)
	if !tokenSyntax().MatchString(name) {
		return color.Text, isCSS
	}
	return name, isCSS || style.InPalette(name) || anyToken && !slices.Contains(notTokens, name)
}

func colorOf(paint func(value string) wish) func(*parser, bool) bool {
	return func(p *parser, named bool) bool {
		color, ok := p.color(named)
		return ok && p.add(paint(color))
	}
}

// loneColor is the "red" of "make it red". To make something transparent may be to fade it.
func (p *parser) loneColor() bool {
	paint := p.sentence.paint
	if paint == nil || p.accept("transparent") {
		return false
	}
	p.sentence.paint = nil // "red and white" is no pair of edits
	return colorOf(paint)(p, false)
}

var textColor = styled(element.TextColor)

// fill is in doubt under a gradient or a picture, which would hide it.
func fill(value string) wish {
	return only(func(pick page.Pick) bool { return !hasBackdrop(pick) }, styled(element.Fill)(value))
}

func borderColor(value string) wish { return only(hasBorder, styled(element.Stroke)(value)) }

// mainColor is the colour that an element is said to have.
func mainColor(value string) wish {
	return func(pick page.Pick) (page.Edit, bool) {
		if isFilled(pick) {
			return fill(value)(pick)
		}
		return only(isBareText, textColor(value))(pick)
	}
}
