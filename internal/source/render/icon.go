package render

import (
	"slices"
	"strings"
	"unicode"

	"s2c/internal/element"
)

func (f foreign) isIcon() bool {
	isOf := func(word string) bool { return strings.Contains(f.from, word) }
	return isComponentName(f.name) && !strings.HasSuffix(f.name, "Provider") &&
		slices.ContainsFunc([]string{"lucide", "icon", "phosphor", "feather"}, isOf)
}

// iconName returns the name that designs know an icon component by, such as arrow-right.
func (f foreign) iconName() string {
	if strings.Contains(f.from, "/icons/") || strings.HasPrefix(f.from, "~icons/") { // one icon a module
		if last := f.from[strings.LastIndexByte(f.from, '/')+1:]; strings.Count(f.from, "/") > 1 {
			return kebab(stemOf(last))
		}
	}
	words := strings.Split(kebab(f.name), "-")
	if len(words) > 1 && (strings.HasPrefix(f.from, "react-icons") || slices.Contains([]string{"icon", "lucide", "ph", "ri"}, words[0])) {
		words = words[1:]
	}
	if len(words) > 1 && words[len(words)-1] == "icon" {
		words = words[:len(words)-1]
	}
	return strings.Join(words, "-")
}

// drawIconOfTag makes an element the icon that its tag stands for, if any.
func (r *renderer) drawIconOfTag(e *element.Element, f foreign, props *object) bool {
	isGeneric := strings.HasSuffix(f.name, "Icon") || strings.HasSuffix(f.name, "icon")
	switch named := firstOf(props, "name", "icon"); {
	case isGeneric && named != nil:
		r.drawIcon(e, named)
	case f.isIcon():
		r.drawIcon(e, f)
	case f.from == "" && len(f.name) > len("Lucide") && strings.HasPrefix(f.name, "Lucide"): // imported automatically
		r.drawIcon(e, foreign{from: "lucide", name: f.name, written: f.written})
	case isGeneric && props.find("children") == nil:
		r.drawIcon(e, unknown{})
	default:
		return false
	}
	return true
}

// drawIconOfClass makes an element the icon that a class such as i-lucide-x stands for, if any.
func (r *renderer) drawIconOfClass(e *element.Element) bool {
	for _, p := range r.view.Traces[e].classParts {
		at := 0
		for class := range strings.FieldsSeq(p.Text) {
			at += strings.Index(p.Text[at:], class)
			if !p.Maybe && (strings.HasPrefix(class, "i-") && strings.ContainsAny(class[2:], "-:") || strings.HasPrefix(class, "icon-[")) {
				_, p = p.cut(at)
				p, _ = p.cut(len(strings.TrimSuffix(class, "]")))
				r.drawIcon(e, text{parts: []part{p}})
				return true
			}
			at += len(class)
		}
	}
	return false
}

// drawIcon makes an element an icon, given as a component or as a string such as "lucide:x".
func (r *renderer) drawIcon(e *element.Element, icon value) {
	e.Kind = element.KindIcon
	trace := r.view.Traces[e]
	var called string
	var source part
	if f, ok := icon.(foreign); ok && f.isIcon() {
		called, source = f.iconName(), f.written.part()
	} else if spelt, ok := plain(icon); ok {
		called, source = kebab(spelt[iconSetLength(spelt):]), computed(spelt).parts[0]
		if parts := partsOf(icon); len(parts) == 1 {
			source = parts[0]
		}
	} else {
		trace.Text = piecesOf(partsOf(unknown{}), nil)
		return
	}
	give(e, element.Icon, element.Text(called))
	trace.Text = []Piece{source.seenFrom(trace.frame)}
}

// iconSetLength returns the length of what names the set in "lucide:x", "i-lucide-x" or "icon-[lucide--x".
func iconSetLength(spelt string) int {
	for _, separator := range []string{":", "--"} {
		if at := strings.LastIndex(spelt, separator); at >= 0 {
			return at + len(separator)
		}
	}
	for _, set := range []string{"i-material-symbols-", "i-simple-icons-", "i-radix-icons-"} {
		if strings.HasPrefix(spelt, set) {
			return len(set)
		}
	}
	if rest, ok := strings.CutPrefix(spelt, "i-"); ok {
		return len("i-") + strings.IndexByte(rest, '-') + 1
	}
	return 0
}

func isComponentName(name string) bool { return name != "" && unicode.IsUpper(rune(name[0])) }

// kebab turns ArrowUpRight, Trash2 or XCircle into arrow-up-right, trash-2 or x-circle.
func kebab(name string) string {
	var out strings.Builder
	out.Grow(2 * len(name))
	letters := []rune(name)
	for i, c := range letters {
		if i > 0 && letters[i-1] != '-' {
			before := letters[i-1]
			opensWord := unicode.IsUpper(c) && (!unicode.IsUpper(before) || i+1 < len(letters) && unicode.IsLower(letters[i+1]))
			isInSize := before == 'x' && i > 1 && unicode.IsDigit(letters[i-2]) // grid-3x3
			if opensWord || unicode.IsDigit(c) && unicode.IsLetter(before) && !isInSize {
				out.WriteByte('-')
			}
		}
		out.WriteRune(unicode.ToLower(c))
	}
	return out.String()
}

// pascal turns user-card into UserCard.
func pascal(name string) string {
	var out strings.Builder
	for word := range strings.FieldsFuncSeq(name, func(c rune) bool { return strings.ContainsRune("-_./", c) }) {
		out.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return out.String()
}

// camel turns icon-name into iconName.
func camel(name string) string {
	first, rest, _ := strings.Cut(name, "-")
	return first + pascal(rest)
}
