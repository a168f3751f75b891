package link

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"s2c/internal/element"
)

// vocabulary numbers the words of a screen's layer names.
type vocabulary struct {
	numbers map[string]int
	parsed  map[string]name
}

func newVocabulary() *vocabulary {
	return &vocabulary{numbers: map[string]int{}, parsed: map[string]name{}}
}

// name is a layer's, a component's or a key's name, as a set of words.
type name struct {
	text string
	// words holds those that the design uses; size counts all.
	words []int
	size  int
	mask  uint64
}

// naming is all that one node is called.
type naming struct {
	list []name
	mask uint64
}

// namesOf returns e's names. The design must be read first, since it sets the vocabulary.
func (v *vocabulary) namesOf(e *element.Element) (all naming) {
	add := func(text string) {
		if n := v.parse(text, e.Source == nil); n.mask != 0 {
			all.list, all.mask = append(all.list, n), all.mask|n.mask
		}
	}
	if e.Source == nil {
		add(e.Name)
		return all
	}
	for _, text := range e.Source.Names {
		add(text)
	}
	if tag := e.Source.Tag; tag != "" && tag != "div" && tag != "span" {
		add(tag)
	}
	return all
}

func (v *vocabulary) parse(text string, learn bool) name {
	n, ok := v.parsed[text]
	if ok {
		return n
	}
	n.text = text
	for word := range splitWords(text) {
		if word = meaning(strings.ToLower(word)); word == "" {
			continue
		}
		number, known := v.numbers[word]
		if !known && learn {
			number, known = len(v.numbers), true
			v.numbers[word] = number
		}
		if known && slices.Contains(n.words, number) {
			continue
		}
		n.size++
		if known {
			n.words, n.mask = append(n.words, number), n.mask|1<<(number%64)
		}
	}
	v.parsed[text] = n
	return n
}

// splitWords yields the runs of letters in a name, split at humps: "PDFViewer2" holds PDF and Viewer.
func splitWords(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, last, previous := none, 0, ' '
		for i, r := range text + " " {
			cut := i
			hump := unicode.IsUpper(r) && unicode.IsLower(previous)
			if unicode.IsLower(r) && unicode.IsUpper(previous) && last > start {
				cut, hump = last, true
			}
			if start != none && (hump || !unicode.IsLetter(r)) {
				if !yield(text[start:cut]) {
					return
				}
				start = none
			}
			if start == none && unicode.IsLetter(r) {
				start = cut
			}
			last, previous = i, r
		}
	}
}

// meaning spells out the usual abbreviations, and returns "" for a word that says nothing.
func meaning(word string) string {
	switch word {
	case "btn":
		return "button"
	case "hdr", "thead":
		return "header"
	case "desc":
		return "description"
	case "img":
		return "image"
	case "navbar", "navigation":
		return "nav"
	case "aside":
		return "sidebar"
	case "hr", "separator", "sep":
		return "divider"
	case "modal":
		return "dialog"
	case "lbl":
		return "label"
	case "msg":
		return "message"
	case "component", "frame", "group", "wrapper", "wrap", "container", "default", "primary", "text", "the", "app":
		return ""
	}
	if len(word) < 3 {
		return ""
	}
	return strings.TrimSuffix(word, "s")
}

// resemblance is how one of an element's names compares with a layer's.
type resemblance struct {
	name *name
	// percent is the share of their words that both have.
	percent int
	// whole is true when the layer's name holds every word of the element's.
	whole bool
}

// resemblance compares a layer's name with the closest of an element's.
func (n *naming) resemblance(others *naming) (best resemblance) {
	if n.mask&others.mask == 0 {
		return best
	}
	own := &n.list[0]
	for i := range others.list {
		other, shared := &others.list[i], 0
		for _, word := range other.words {
			if slices.Contains(own.words, word) {
				shared++
			}
		}
		r := resemblance{other, 200 * shared / (own.size + other.size), shared == other.size}
		if r.percent > best.percent || r.percent == best.percent && r.ofComponent() {
			best = r
		}
	}
	return best
}

// variant returns the name of the layer that a component was rendered for, as one of its variants.
func (n *naming) variant() string {
	if k := slices.IndexFunc(n.list, func(own name) bool { return isVariant(own.text) }); k >= 0 {
		return n.list[k].text
	}
	return ""
}

// ofComponent reports whether the layer is named after a component, perhaps with a variant.
func (r resemblance) ofComponent() bool {
	return r.whole && r.percent >= 50 && isProper(r.name.text)
}

// isProper reports whether a layer is named the way that components are: "Badge/Outline", not "badge2".
func isProper(layer string) bool {
	return isVariant(layer) || strings.IndexFunc(layer, unicode.IsUpper) == 0
}
