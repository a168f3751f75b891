package codemod

// A design gives a new item its look and its words, but not where it leads or what it submits. A copy
// must not take those from its neighbour. What all the items beside it agree on is no item's own.

import (
	"slices"
	"strconv"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/lazy"
	"s2c/internal/source/render"
	"s2c/internal/source/script"
)

var (
	namesLook    = lazy.Regexp(`(?i)(class|classname|classes|style|variant|size|colou?r|tone|icon|width|height)$|^class:|^\.\.\.$`)
	namesPicture = lazy.Regexp(`(?i)^(src|srcset|alt|poster)$|image|img|avatar|logo|photo|thumb|cover`)
	namesAddress = lazy.Regexp(`^(to|href|url|link)$|(Href|Url|URL|Link|[_-]href|[_-]url)$`)
	namesValue   = lazy.Regexp(`^(value|code|slug|sku)$|(Id|ID|[_-]id|Code|Slug)$`)
	namesState   = lazy.Regexp(`(?i)^(for|htmlFor|aria-(label|labelledby|describedby|controls|current)|accesskey|autofocus)$`)
	// These mean something else to many a component.
	namesPlainState = lazy.Regexp(`^(title|checked|defaultChecked|selected|download)$`)
	namesControl    = lazy.Regexp(`(?i)input|select|textarea|field|checkbox`)

	spellsPicture = lazy.Regexp(`(?i)\.(a?png|jpe?g|gif|webp|avif|svg|ico)(\?.*)?$`)
	spellsAddress = lazy.Regexp(`^(\.{0,2}/|https?://|mailto:|tel:|#)\S*$`)
	spellsColour  = lazy.Regexp(`(?i)^#[0-9a-f]{3,8}$`)
)

// fewestForAPattern is how many items, each with a value of its own, show that it is no choice among kinds.
const fewestForAPattern = 3

// ownFields gives the copy placeholders for what is particular to the original, or refuses. all
// are the fields of the original and of the items beside it, and keys the names that tell those apart.
func (d *duplicate) ownFields(view *render.View, like *element.Element, all []field, keys ...string) error {
	shown := d.shownSpans(view, like)
	for _, f := range all {
		values := valuesAt(all, f.path)
		isTaken := func(span edit.Span) bool { return f.Holds(span) || span.Holds(f.Span) }
		isChanged := slices.ContainsFunc(d.splices, func(s edit.Splice) bool { return isTaken(s.Span) })
		if !d.Holds(f.Span) || isChanged || slices.ContainsFunc(shown, isTaken) || namesLook().MatchString(f.name) || len(values) > 1 && countDistinct(values) == 1 {
			continue
		}
		switch {
		case namesPicture().MatchString(f.name) || spellsPicture().MatchString(f.text):
			// The design draws the same picture, or the copy would be refused for its fill.
		case f.isAddress():
			d.change(d.file, d.setting(f, placeholder("#", values)))
		case f.isState():
			d.change(d.file, removeAttr(d.file, f.Span))
		case f.isIdentifier():
			d.change(d.file, d.setting(f, placeholder("new", values)))
		case slices.Contains(keys, f.name):
			continue // the caller makes it unique
		case len(values) >= fewestForAPattern && countDistinct(values) == len(values):
			return element.Refuse("each item at %s has its own %s, which the design does not give; add the new one there", where(d.file, d.Start), f.label())
		case len(values) == 1:
			continue
		}
		d.leaveOpen(f.label())
	}
	return nil
}

// shownSpans returns the parts of the copy that decide what an element looks like, which the design does give.
func (d *duplicate) shownSpans(view *render.View, like *element.Element) (spans []edit.Span) {
	for e := range like.All() {
		trace := view.Traces[e]
		for _, piece := range slices.Concat(trace.Text, trace.Classes, trace.CSS) {
			if piece.Path == d.file.Path && !piece.Runtime {
				spans = append(spans, piece.Span)
			}
		}
		for _, member := range trace.Inline {
			if member.Value != nil && member.File.Path == d.file.Path {
				spans = append(spans, member.Value.Span)
			}
		}
	}
	return spans
}

func (f field) label() string {
	if f.name == "" {
		return "value"
	}
	return f.name
}

func (f field) isPlainAttr() bool { return f.tag != nil && f.tag.Tag == strings.ToLower(f.tag.Tag) }

func (f field) isAddress() bool {
	if f.isString && (f.tag == nil || f.name != "to" && f.name != "href") {
		return spellsAddress().MatchString(f.text) && !spellsColour().MatchString(f.text) || f.name == "href"
	}
	return namesAddress().MatchString(f.name) && (f.isString || strings.Trim(f.text, "0123456789.") != "")
}

// isState is true for an attribute that a new element is better without.
func (f field) isState() bool {
	return f.tag != nil && namesState().MatchString(f.name) || f.isPlainAttr() && (namesPlainState().MatchString(f.name) || f.name == "value" && !f.isString)
}

func (f field) isIdentifier() bool {
	if f.name == "name" && f.tag != nil {
		kind := f.tag.Attr("type")
		isOneOfAGroup := kind != nil && len(kind.Parts) == 1 && kind.Parts[0].Text == "radio"
		return namesControl().MatchString(f.tag.Tag) && !isOneOfAGroup
	}
	return f.isString && namesValue().MatchString(f.name) && (f.isPlainAttr() || !isNumber(f.text))
}

// placeholder differs from what the other items say, as it may serve as a key.
func placeholder(word string, taken []string) string {
	for n, text := 2, word; ; n, text = n+1, word+strconv.Itoa(n) {
		if !slices.Contains(taken, text) {
			return text
		}
	}
}

func (d *duplicate) setting(f field, text string) edit.Splice {
	quote := byte('"')
	if last := d.file.Text[f.End-1]; f.isString && last == '\'' {
		quote = last
	}
	if f.tag == nil {
		return edit.Replace(f.Span, script.Quote(text, quote))
	}
	return edit.Replace(f.Span, f.name+"="+attributeValue(d.file, text, quote))
}

func (d *duplicate) leaveOpen(name string) {
	if !slices.Contains(d.open, name) {
		d.open = append(d.open, name)
	}
}

// LeftOpen returns a note of what a person has to fill in or check in a copy of an element, or "".
func LeftOpen(view *render.View, like *element.Element) string {
	var d *duplicate
	if entry, ok := entryOf(view.Traces[like]); ok {
		d, _ = copyOfEntry(view, like, entry)
	} else {
		d, _ = copyOf(view, like, sitesOf(view.Traces[like])[0])
	}
	if len(d.open) == 0 {
		return ""
	}
	return "set its " + strings.Join(d.open, ", ") + " in " + d.file.Path + " by hand"
}
