package link

import (
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"s2c/internal/element"
)

// wording is what a text says, or what an icon is called, ready to compare.
type wording struct {
	// text is in lower case and has no white space.
	text string
	key  uint64
	// letters measures how much it says; an ideograph counts as three.
	letters int
	// pattern holds the fixed parts of a text with holes.
	pattern []string
	grams   grams
}

func wordingOf(e *element.Element) wording {
	switch e.Kind {
	case element.KindText:
		return newWording(e.Props[element.Content].Text)
	case element.KindIcon:
		name := iconName(e)
		return wording{text: name, key: keyOf(e), letters: len(name)}
	default:
		return wording{}
	}
}

func newWording(text string) wording {
	w := wording{text: strings.Map(fold, strings.ReplaceAll(text, "...", "…")), key: hashText(text)}
	previous := ' '
	for _, r := range w.text {
		switch {
		case !unicode.IsLetter(r):
			continue
		case r >= firstIdeograph:
			w.letters += 3
		default:
			w.letters++
		}
		w.grams.add(previous, r)
		previous = r
	}
	if strings.Contains(w.text, element.Hole) {
		w.pattern = strings.Split(w.text, element.Hole)
	}
	return w
}

const firstIdeograph = 0x2E80

// fold drops white space, and evens out case and typographic marks.
func fold(r rune) rune {
	switch {
	case 'a' <= r && r <= 'z':
		return r
	case unicode.IsSpace(r):
		return -1
	case r == '‘' || r == '’':
		return '\''
	case r == '“' || r == '”':
		return '"'
	case r == '–' || r == '—' || r == '−':
		return '-'
	default:
		return unicode.ToLower(r)
	}
}

// keyOf returns the key of e's wording, or 0, at less cost than wordingOf.
func keyOf(e *element.Element) uint64 {
	switch e.Kind {
	case element.KindText:
		return hashText(e.Props[element.Content].Text)
	case element.KindIcon:
		return hashText(iconName(e)) << 1
	default:
		return 0
	}
}

// hashText is equal for texts that fold alike, full stops aside, and 0 for one that is blank.
func hashText(text string) (hash uint64) {
	for _, r := range text {
		if r <= ' ' || r == '.' || r == '…' {
			continue
		}
		if r < 'a' || r > 'z' {
			r = fold(r)
		}
		if r > 0 {
			hash = hash*hashPrime + uint64(r)
		}
	}
	return mix(0, hash)
}

const hashPrime = 1099511628211

func mix(hash, value uint64) uint64 {
	hash = (hash*hashPrime + value) * 0x9E3779B97F4A7C15 // not ^, under which a sibling that nests one deeper cancels out
	return hash ^ hash>>29
}

// iconName spells an icon's name so that libraries and their versions agree:
// "circle-check", "check-circle-2" and "CheckCircleIcon" are one.
func iconName(e *element.Element) string {
	icon := e.Props[element.Icon]
	if !icon.Known() {
		return ""
	}
	words := make([]string, 0, 4)
	for word := range splitWords(icon.Text[strings.LastIndexByte(icon.Text, ':')+1:]) {
		switch word = strings.ToLower(word); word {
		case "icon", "lucide", "outline", "outlined", "rounded":
		case "house":
			words = append(words, "home")
		default:
			words = append(words, word)
		}
	}
	slices.Sort(words)
	return strings.Join(words, "")
}

// sentence returns the wording of a box whose text is broken up by inline tags, which a design draws as one text.
func (t tree) sentence(i int) wording {
	const longest = 16
	if t[i].shown < 2 || t[i].end-i > longest {
		return wording{}
	}
	for _, n := range t[i+1 : t[i].end] {
		if n.optional || n.repeated || n.Kind != element.KindText && (n.Kind != element.KindBox || n.Source == nil || !isInline(n.Source.Tag)) {
			return wording{}
		}
	}
	var text strings.Builder
	for k := i + 1; k < t[i].end; k++ {
		if n := &t[k]; n.Kind == element.KindText && n.hidden == t[i].hidden {
			text.WriteString(n.wording.text)
		}
	}
	return newWording(text.String())
}

func isInline(tag string) bool {
	switch tag {
	case "span", "a", "b", "strong", "i", "em", "u", "br", "code", "kbd", "mark", "small", "sub", "sup", "time", "Link":
		return true
	default:
		return false
	}
}

// fills reports whether text is the pattern with something in each hole.
func fills(text string, pattern []string) bool {
	text, ok := strings.CutPrefix(text, pattern[0])
	if !ok {
		return false
	}
	if text, ok = strings.CutSuffix(text, pattern[len(pattern)-1]); !ok {
		return false
	}
	for _, part := range pattern[1 : len(pattern)-1] {
		if _, text, ok = strings.Cut(text, part); !ok {
			return false
		}
	}
	return true
}

// fixed returns how many characters of a pattern are not holes.
func (w *wording) fixed() int { return utf8.RuneCountInString(w.text) - len(w.pattern) + 1 }

// grams is the set of a text's pairs of letters, hashed to bits.
type grams struct {
	bits [8]uint64
	size int
}

// mostGrams keeps the set sparse enough to tell long texts apart.
const mostGrams = 96

func (g *grams) add(first, second rune) {
	bit := mix(0, uint64(first)<<21|uint64(second)) >> 55
	if word := &g.bits[bit/64]; g.size < mostGrams && *word&(1<<(bit%64)) == 0 {
		*word |= 1 << (bit % 64)
		g.size++
	}
}

// likeness returns how alike two texts are, in percent.
func (g *grams) likeness(other *grams) int {
	if g.size == 0 || other.size == 0 || g.size > 3*other.size || other.size > 3*g.size {
		return 0
	}
	shared := 0
	for i, word := range g.bits {
		shared += bits.OnesCount64(word & other.bits[i])
	}
	// Any two texts of one language share pairs, and the more the longer they are.
	chance := g.size * other.size / 256
	return max(0, 200*(shared-chance)/(g.size+other.size-2*chance))
}
