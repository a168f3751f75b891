package styling

import (
	"cmp"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/lazy"
	"s2c/internal/source/markup"
	"s2c/internal/source/render"
	"s2c/internal/style"
)

// selector is a chain of compounds, outermost first.
type selector []compound

// compound is what one element must be.
type compound struct {
	tag, id string
	classes []string
	// theme is the word of `[data-theme=dark]`.
	theme string
	// attributes are names with the values that they must be written with.
	attributes [][2]string
	// child is true when it must lie directly inside the compound before it.
	child bool
	// global is true inside :global() or :deep(), where a sheet's scope ends.
	global bool
	// weightless is true inside :where().
	weightless bool
	// undecided is true when it also depends on siblings or on what the element holds.
	undecided bool
}

var (
	structural  = lazy.Regexp(`:((first|last|only)-(child|of-type)|(nth-[a-z-]+|not|has)\(([^()]|\([^()]*\))*\))`)
	combinators = strings.NewReplacer(">", " > ", "+", " + ", "~", " ~ ")
)

// parseSelector fails for a selector that depends on state.
func parseSelector(text string) (s selector, ok bool) {
	var next compound
	for _, word := range style.Split(combinators.Replace(text), " ") {
		if strings.Contains(word, ":") && structural().MatchString(word) {
			word, next.undecided = cmp.Or(structural().ReplaceAllString(word, ""), "*"), true
		}
		wrapper, inner, isWrapped := strings.Cut(strings.TrimSuffix(word, ")"), "(")
		switch {
		case word == ">":
			next.child = true
			continue
		case (word == "+" || word == "~") && len(s) > 0: // it lies where its sibling does
			next, s = compound{child: s.subject().child, undecided: true}, s[:len(s)-1]
			continue
		case isWrapped && slices.Contains([]string{":global", ":deep", ":is", ":where"}, wrapper):
			parts, ok := parseSelector(inner)
			if !ok {
				return nil, false
			}
			for i := range parts {
				parts[i].global, parts[i].weightless = wrapper == ":global" || wrapper == ":deep", wrapper == ":where"
			}
			parts[0].child, parts[0].undecided = next.child, parts[0].undecided || next.undecided
			s = append(s, parts...)
		case next.read(word):
			s = append(s, next)
		default:
			return nil, false
		}
		next = compound{}
	}
	return s, len(s) > 0
}

func (c *compound) read(text string) bool {
	text = strings.TrimPrefix(strings.Replace(text, ":root", "html", 1), "*")
	for text != "" {
		end := 1 + strings.IndexAny(text[1:]+".", ".#[")
		if text[0] == '[' {
			end = 1 + strings.IndexByte(text, ']')
		}
		part, name := text[:end], text[min(1, end):end]
		switch attribute, value, _ := strings.Cut(name, "="); {
		case text[0] == '.' && style.IsName(name):
			c.classes = append(c.classes, name)
		case text[0] == '#' && style.IsName(name):
			c.id = name
		case text[0] == '[' && value != "" && (strings.HasSuffix(attribute, "theme") || strings.HasSuffix(attribute, "mode")):
			c.theme = strings.Trim(value, `"']`)
		case text[0] == '[' && value != "" && style.IsName(attribute):
			c.attributes = append(c.attributes, [2]string{attribute, strings.Trim(value, `"']`)})
		case style.IsName(part):
			c.tag = strings.ToLower(part)
		default:
			return false
		}
		text = text[end:]
	}
	return true
}

func (s selector) isUndecided() bool {
	return slices.ContainsFunc(s, func(c compound) bool { return c.undecided })
}

func (s selector) subject() *compound { return &s[len(s)-1] }

// The weights of a selector's parts.
const (
	tagWeight   = 1
	classWeight = 1 << 8
	idWeight    = 1 << 16
)

func (s selector) specificity() (weight int) {
	for _, c := range s {
		if !c.weightless {
			weight += idWeight*min(1, len(c.id)) + classWeight*(len(c.classes)+len(c.attributes)+min(1, len(c.theme))) + tagWeight*min(1, len(c.tag))
		}
	}
	return weight
}

// key is the class or tag that rules are looked up by; "" for those that are tried on every element.
func (c *compound) key() string {
	if len(c.classes) > 0 && c.tag != "html" && c.tag != "body" {
		return "." + c.classes[0]
	}
	return c.tag
}

// match says whether a selector fits an element.
type match int

const (
	never match = iota
	sometimes
	always
)

// matched is a rule that fits an element.
type matched struct {
	*rule
	maybe bool
}

// matchingRules appends the rules that fit e.
func (p *pass) matchingRules(found []matched, e *element.Element, trace *render.Trace) []matched {
	try := func(rules []*rule) {
		for _, r := range rules {
			if m := p.matches(r.sheet, r.selector, e, trace); m != never {
				found = append(found, matched{r, m == sometimes || r.isMixedIn})
			}
		}
	}
	if len(p.rules) == 0 {
		return found
	}
	try(p.rules[""])
	if trace == nil {
		try(p.rules["html"])
		try(p.rules["body"])
		return found
	}
	try(p.rules[tagOf(e, trace)])
	for i := range trace.Classes {
		try(p.rulesForClasses(trace.Classes[i].Text))
	}
	for _, class := range trace.Modules {
		try(p.rules["."+class.Name])
	}
	return found
}

func (p *pass) rulesForClasses(text string) []*rule {
	rules, known := p.byClass[text]
	if !known {
		for class := range strings.FieldsSeq(text) {
			rules = append(rules, p.rules["."+class]...)
		}
		p.byClass[text] = rules
	}
	return rules
}

func (p *pass) matches(in *sheet, s selector, e *element.Element, trace *render.Trace) match {
	own := p.fits(in, s.subject(), e, trace)
	if own == never || len(s) == 1 {
		return own
	}
	for above := e.Parent; above != nil; above = above.Parent {
		aboveTrace := p.view.Traces[above]
		if m := p.matches(in, s[:len(s)-1], above, aboveTrace); m != never {
			return min(own, m)
		}
		// If the nearest fit has no chain of ancestors, no further one has: that keeps matching linear.
		if s.subject().child || !s[len(s)-2].child && p.fits(in, &s[len(s)-2], above, aboveTrace) != never {
			break
		}
	}
	return never
}

// fits tests one compound. A view's root stands for the document around the view.
func (p *pass) fits(in *sheet, c *compound, e *element.Element, trace *render.Trace) match {
	tag := tagOf(e, trace)
	isDocument := tag == "html" || tag == "body"
	switch {
	case c.tag != "" && c.tag != tag && (trace != nil || c.tag != "html"),
		c.theme != "" && (!isDocument || !p.Theme.Has(c.theme)),
		c.id != "" && (trace == nil || trace.ID != c.id),
		slices.ContainsFunc(c.attributes, func(a [2]string) bool { return trace == nil || attributeText(trace.Markup, a[0]) != a[1] }),
		in.scoped && !c.global && !isDocument && !writtenIn(trace, in.path):
		return never
	}
	m := always
	if c.undecided {
		m = sometimes
	}
	for _, name := range c.classes {
		if !isDocument || !p.Theme.Has(name) {
			m = min(m, hasClass(trace, name, in, in.module && !c.global))
		}
	}
	return m
}

// writtenIn reports whether a file's scoped rules reach an element, as they do a child component's root.
func writtenIn(trace *render.Trace, file string) bool {
	return trace.File.Path == file || len(trace.Calls) > 0 && trace.Calls[0].IsRoot && trace.Calls[0].TakesClass && trace.Calls[0].File.Path == file
}

func hasClass(trace *render.Trace, name string, in *sheet, local bool) (m match) {
	found := func(maybe bool) {
		if m = max(m, sometimes); !maybe {
			m = always
		}
	}
	switch {
	case trace == nil:
	case local:
		for _, class := range trace.Modules {
			if class.Name == name && class.Sheet == in.path {
				found(class.Maybe)
			}
		}
	default:
		for i := range trace.Classes {
			if text := trace.Classes[i].Text; strings.Contains(text, name) && slices.Contains(strings.Fields(text), name) {
				found(trace.Classes[i].Maybe)
			}
		}
	}
	return m
}

// tagOf returns the HTML tag that an element becomes.
func tagOf(e *element.Element, trace *render.Trace) string {
	switch {
	case trace == nil:
		return "body"
	case e.Kind == element.KindIcon && e.Source.Tag != "i" && e.Source.Tag != "span":
		return "svg"
	case strings.HasSuffix(e.Source.Tag, "Link"):
		return "a"
	default:
		return e.Source.Tag
	}
}

// attributeText returns the value of a plain attribute of the tag, or "".
func attributeText(tag *markup.Node, name string) string {
	if attr := tag.Attr(name); attr != nil && len(attr.Parts) == 1 {
		return attr.Parts[0].Text
	}
	return ""
}
