package tokens

import (
	"bytes"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/style"
)

// value reads a declaration. A font stack stands for its first face.
func (s *Set) value(d *declaration) element.Value {
	if d.alias != "" {
		return element.Value{Ref: d.alias}
	}
	raw := d.raw
	if space := s.channelSpace(d); space != "" {
		raw = space + "(" + raw + ")"
	}
	if color, ok := style.ParseColor(raw); ok && !isFont(d.name) {
		return color
	}
	if number, ok := style.ParseNumber(raw, s.rem); ok {
		return number
	}
	first := style.FirstItem(raw)
	switch {
	case strings.Contains(first, "var(") || first != raw && !isFont(d.name) && !isFontStack(raw):
	case style.IsQuoted(first):
		return element.Text(style.Unquote(first))
	case isPlain(first) && first != "initial" && first != "inherit":
		return element.Text(first)
	}
	return element.Opaque(strings.Join(strings.Fields(raw), " "))
}

func isFont(name string) bool { return strings.Contains(strings.ToLower(name), "font") }

func isFontStack(raw string) bool {
	return style.IsGenericFamily(strings.TrimSpace(raw[strings.LastIndexByte(raw, ',')+1:]))
}

// isPlain reports whether text can stand in a declaration without quotes, as `Inter` and `1.5em` can.
func isPlain(text string) bool {
	return text == strings.TrimSpace(text) && style.IsName(strings.NewReplacer(" ", "", ".", "", "%", "").Replace(text))
}

// channelSpace returns the colour function that a declaration's bare channels go into, or "".
func (s *Set) channelSpace(d *declaration) string {
	guess := style.ChannelSpace(d.raw)
	if guess == "" {
		return ""
	}
	for _, f := range s.files {
		if at := bytes.Index(f.text, []byte("(var(--"+d.name+")")); at > 0 {
			function := string(f.text[len(bytes.TrimRight(f.text[:at], "abcghklors")):at])
			if isColorFunction(function) {
				return strings.TrimSuffix(function, "a")
			}
		}
	}
	return guess
}

func (s *Set) operand(in element.Theme) func(string) element.Value {
	return func(word string) element.Value {
		if name := aliasIn(word); name != "" {
			return s.tokens.Value(name, in)
		}
		if number, ok := style.ParseNumber(word, s.rem); ok {
			return number
		}
		return element.Value{}
	}
}

// holder follows plain aliases to the declaration whose notation d's users receive.
func (s *Set) holder(d *declaration, in element.Theme) *declaration {
	for seen := []*declaration{d}; d != nil && d.alias != "" && (strings.HasPrefix(d.raw, "var(") || strings.Contains(d.raw, "$")); seen = append(seen, d) {
		if d = s.winner(d.alias, in); slices.Contains(seen, d) {
			return nil
		}
	}
	return d
}

// spell writes a value for the token called name, in the notation of like.
func (s *Set) spell(name string, value element.Value, like *declaration, in element.Theme) (string, error) {
	isSass := like.sigil() == "$"
	if like = s.holder(like, in); like == nil {
		return "", element.Refuse("its value comes from outside the stylesheets, as a font loaded by the framework does")
	}
	if (strings.Contains(like.raw, "var(") || strings.Contains(like.raw, "$")) && like.alias == "" {
		return "", element.Refuse("the code works it out from other tokens: %s", strings.Join(strings.Fields(like.raw), " "))
	}
	space := s.channelSpace(like)
	if target := s.holder(s.winner(value.Ref, in), in); target != nil && !isSass && target.sigil() != "$" && like.pair == nil && target.pair == nil && s.channelSpace(target) == space {
		return "var(--" + value.Ref + ")", nil
	}
	old := s.tokens.Value(like.name, in)
	switch pixels, isScaled := style.SassPixels(like.raw); {
	case value.Type == element.TypeNumber && isScaled:
		return strings.Replace(like.raw, strings.TrimSuffix(pixels, "px"), value.Text, 1), nil
	case value.Type == element.TypeColor && space != "":
		return style.FormatChannels(value, space, like.raw)
	case value.Type == element.TypeColor && (old.Type == element.TypeColor || like.raw == ""):
		return style.FormatColor(value, like.raw), nil
	case value.Type == element.TypeNumber && (old.Type == element.TypeNumber || like.raw == ""):
		return style.FormatNumber(value, s.unit(name, value, like), s.rem), nil
	case value.Type == element.TypeText && (old.Known() && old.Type != element.TypeColor || like.raw == ""):
		return spellText(name, value.Text, like, old)
	default:
		return "", element.Refuse("the code has `%s`, which cannot take the %s %s", like.raw, value.Type, value.Text)
	}
}

// unit is the old value's. Where that tells nothing, it is pixels for a name that means a length.
func (s *Set) unit(name string, value element.Value, like *declaration) string {
	number, unit, ok := style.SplitUnit(like.raw)
	related := like.name == name || firstWord(like.name) == firstWord(name) && firstWord(name) != "font"
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(name), word) })
	}
	switch {
	case has("leading", "line-height", "lineheight") && value.Float() < 4:
		return "" // a design's line height is a multiple
	case ok && related && (unit != "" || number != 0):
		return unit
	case has("opacity", "weight", "index", "ratio-", "scale", "alpha", "columns", "count"):
		return ""
	case has("duration", "delay", "animation", "transition"):
		return "ms"
	case unit == "rem":
		return unit
	default:
		return "px"
	}
}

func firstWord(name string) string {
	word, _, _ := strings.Cut(name, "-")
	return word
}

// spellText replaces the first face of a font stack, and keeps the fallbacks.
func spellText(name, text string, like *declaration, old element.Value) (string, error) {
	first, fallbacks := style.FirstItem(like.raw), ""
	if like.name == name {
		fallbacks = like.raw[len(first):]
	}
	quote := byte('"')
	if like.pair == nil && strings.Contains(like.raw, "'") {
		quote = '\''
	}
	font := isFont(name) || fallbacks != ""
	switch _, _, numeric := style.SplitUnit(text); {
	case old.Type == element.TypeNumber && !numeric:
		return "", element.Refuse("the code has the number %s, and %q is not one", like.raw, text)
	case old.Type == element.TypeNumber, font && style.IsGenericFamily(text),
		font && !style.IsQuoted(first) && style.IsWords(text) && !strings.Contains(text, " "),
		!font && !style.IsQuoted(first) && isPlain(text):
		return text + fallbacks, nil
	case !font && !style.IsQuoted(first) && like.name == name:
		return "", element.Refuse("%q would not be one plain CSS value", text)
	default:
		return style.Quote(text, quote) + fallbacks, nil
	}
}
