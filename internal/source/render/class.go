package render

import (
	"slices"
	"strings"
	"unicode"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/markup"
)

func isClassKey(key string) bool { return key == "class" || key == "className" }

func isClassJoiner(name string) bool {
	return slices.Contains([]string{"cn", "cx", "clsx", "classNames", "classnames", "twJoin"}, name)
}

// withProbe adds an empty part to a call's className. Wherever it ends up, a class on that call would too.
func withProbe(props *object, call *frame, syntax markup.Syntax) *object {
	key := "class"
	if syntax == markup.JSX || props.find("className") != nil {
		key = "className"
	}
	given, probed := props.find(key), props.without(key)
	probed.set(key, later(func() value { return concatenate(valueOf(given), text{parts: []part{{probe: call}}}) }))
	if _, isFunction := valueOf(given).(function); isFunction {
		return props
	}
	return probed
}

// isProbe reports whether a value is a className that is not really set.
func isProbe(v value) bool {
	t, ok := v.(text)
	return ok && areProbes(t.parts)
}

func areProbes(parts []part) bool {
	return len(parts) > 0 && !slices.ContainsFunc(parts, func(p part) bool { return p.probe == nil })
}

var space = computed(" ")

// joinClasses does the work of clsx, and marks that of tailwind-merge.
func joinClasses(args arguments, merges bool) text { return new(classJoiner).join(args, merges) }

// classJoiner counts the values that it has looked into, as arrays may hold each other many times over, or themselves.
type classJoiner struct{ seen int }

func (c *classJoiner) join(args arguments, merges bool) text {
	var room [8][]part
	lists := room[:0]
	for _, arg := range args {
		if parts := c.classesIn(arg); len(parts) > 0 {
			if len(lists) > 0 && !areProbes(parts) {
				lists = append(lists, space.parts)
			}
			lists = append(lists, parts)
		}
	}
	if len(lists) == 1 && !merges {
		return text{parts: lists[0]}
	}
	joined := joinParts(lists)
	for i := range joined.parts {
		joined.parts[i].isMerged = joined.parts[i].isMerged || merges
	}
	return joined
}

func (c *classJoiner) classesIn(v value) []part {
	if c.seen++; c.seen > mostElements {
		return partsOf(unknown{})
	}
	var classes arguments
	switch v := v.(type) {
	case list:
		for _, it := range v {
			classes = append(classes, it.possibly())
		}
	case *object:
		for _, m := range v.members {
			classes = append(classes, choose(m.get(), known(m.keyText()), known(nil)))
		}
	case either:
		return partsOf(v.each(func(arm value) value { return text{parts: c.classesIn(arm)} }))
	case number:
	default:
		return partsOf(v)
	}
	return c.join(classes, false).parts
}

// toggledClass returns the value of Svelte's class:name={condition}.
func toggledClass(attr *markup.Attr, name string, condition *lazy, s *scope) *lazy {
	span := edit.Span{Start: attr.Start + len("class:"), End: attr.Start + len(attr.Name)}
	class := text{parts: []part{{Piece: Piece{Path: s.module.path, Span: span, Quoting: InName, Text: name}, owner: s.frame}}}
	if len(attr.Parts) == 0 {
		condition = known(unknown{})
	}
	return later(func() value { return choose(condition.get(), known(class), known(nil)) })
}

// flattened puts the arms of each choice side by side, as parts that may be used.
func flattened(parts []part) (flat []part) {
	if !slices.ContainsFunc(parts, func(p part) bool { return p.arms != nil }) {
		return parts
	}
	for _, p := range parts {
		if p.arms == nil {
			flat = append(flat, p)
		}
		for _, arm := range p.arms {
			if len(flat) > longestString {
				return append(flat, partsOf(unknown{})...)
			}
			for _, inner := range maybe(flattened(partsOf(arm))) {
				if inner.owner == nil {
					inner.owner = p.owner
				}
				inner.isMerged = inner.isMerged || p.isMerged
				flat = append(flat, inner)
			}
		}
	}
	return flat
}

// classParts returns the parts of a class attribute such that each holds whole classes.
func classParts(classes text) []part { return flattened(mendWords(classes.parts)) }

// mendWords takes each class that is put together from parts, as in `btn-${size}`, out of them.
// It becomes a part of its own that is written nowhere.
func mendWords(parts []part) []part {
	if len(parts) < 2 {
		return parts
	}
	mended := make([]part, 0, len(parts))
	var word []part // the parts so far of the class that is not ended yet
	var home part   // the last of them, whole
	end := func() {
		if len(word) > 1 {
			joined := part{owner: word[0].owner, isMerged: word[0].isMerged}
			spelt, isKnown := plain(text{parts: word})
			if !isKnown {
				spelt = word[0].Text // `bg-` still tells what the class sets
			}
			joined.Text, joined.Runtime = spelt, !isKnown
			mended = append(mended, joined)
		} else if len(word) == 1 {
			mended = append(mended, home)
		}
		word = nil
	}
	for i, p := range parts {
		if p.probe != nil || p.Text == "" && !p.Runtime && p.arms == nil && p.class == nil {
			mended = append(mended, p)
			continue
		}
		if len(word) > 0 {
			var head part
			head, p = p.cut(strings.IndexFunc(p.Text, unicode.IsSpace))
			if word = append(word, head); p.Text == "" && isGlued(head, parts[i+1:]) {
				continue
			}
			if end(); p.Text == "" {
				continue
			}
		}
		if isGlued(p, parts[i+1:]) {
			if at := strings.LastIndexFunc(p.Text, unicode.IsSpace); at >= 0 {
				var whole part
				whole, p = p.cut(at + 1)
				mended = append(mended, whole)
			}
			word, home = []part{p}, p
		} else {
			mended = append(mended, p)
		}
	}
	end()
	return mended
}

// cut splits a part at an offset of its text; at -1 the first half is all of it.
func (p part) cut(at int) (before, after part) {
	if at < 0 {
		return p, part{}
	}
	before, after = p, p
	before.Text, after.Text = p.Text[:at], p.Text[at:]
	if p.End-p.Start == len(p.Text) {
		before.End, after.Start = p.Start+at, p.Start+at
	} else {
		before.Path, after.Path = "", "" // escapes hide where the halves lie
	}
	return before, after
}

// isGlued reports whether the last class of a part goes on in those that follow.
func isGlued(p part, following []part) bool {
	i := slices.IndexFunc(following, func(next part) bool { return next.probe == nil })
	if i < 0 {
		return false
	}
	next := following[i]
	if p.Text == "" || next.Text == "" { // a value of run time is taken to bring its own spaces
		return strings.HasSuffix(p.Text, "-") || strings.HasSuffix(p.Text, "[") || strings.HasSuffix(p.Text, "/") ||
			p.Text == "" && next.Text != "" && !unicode.IsSpace(rune(next.Text[0])) && p.arms == nil
	}
	return strings.TrimRightFunc(p.Text, unicode.IsSpace) == p.Text && strings.TrimLeftFunc(next.Text, unicode.IsSpace) == next.Text
}

func (r *renderer) setClasses(e *element.Element, classes []part) {
	trace := r.view.Traces[e]
	f := trace.frame
	trace.classParts, trace.Classes, trace.Modules = classes, nil, nil
	for _, p := range classes {
		switch {
		case p.probe != nil:
			if depth := f.distance(p.probe); depth >= 0 && depth < len(trace.Calls) && !p.Maybe {
				trace.Calls[depth].TakesClass, trace.Calls[depth].Merges = true, p.isMerged
			}
		case p.class != nil:
			trace.Modules = append(trace.Modules, ModuleClass{p.class.Sheet, p.class.Name, p.Maybe})
		case p.Runtime || strings.TrimSpace(p.Text) != "" || p.Path != "" && p.Quoting == InAttribute && p.Text == "":
			trace.Classes = append(trace.Classes, p.seenFrom(f))
		}
	}
}

func isForScreenReaders(classes []part) bool {
	return slices.ContainsFunc(classes, func(p part) bool {
		return !p.Maybe && strings.Contains(p.Text, "sr-only") && slices.Contains(strings.Fields(p.Text), "sr-only")
	}) && !slices.ContainsFunc(classes, func(p part) bool {
		return strings.Contains(p.Text, "not-sr-only") && !strings.Contains(p.Text, "focus")
	})
}
