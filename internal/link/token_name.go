package link

import (
	"strings"
	"unicode"

	"s2c/internal/element"
)

// nameTheRest gives each token of one side the name that its nearest paired kin suggests for the other.
func (t *Tokens) nameTheRest(properties []string) {
	for _, variable := range t.Names {
		if t.code[variable] != "" {
			continue
		}
		name := kebab(variable)
		if kin := t.kin(name, t.designType(variable), kebab); kin != "" {
			name = transpose(name, kebab(kin), kebab(t.code[kin]))
		}
		if t.now.Code.Get(name) == nil && t.base.Code.Get(name) == nil && t.design[name] == "" {
			t.pair(variable, name)
		}
	}
	for _, property := range properties {
		if t.design[property] != "" || t.exposes(property) {
			continue
		}
		name := property
		if kin := t.kin(name, t.codeType(property), t.CodeName); kin != "" {
			name = styled(transpose(name, kebab(t.code[kin]), kebab(kin)), kin)
		}
		if _, taken := t.code[name]; !taken && t.now.Design.Get(name) == nil {
			t.pair(name, property)
			t.Names = append(t.Names, name)
		}
	}
}

// exposes reports whether a custom property only passes on a namesake: `--color-x: var(--x)`.
func (t *Tokens) exposes(property string) bool {
	for _, tokens := range []*element.Tokens{t.now.Code, t.base.Code} {
		if ref := tokens.Value(property, "").Ref; ref != "" && strings.HasSuffix(property, ref) {
			return true
		}
	}
	return false
}

// Like returns the custom property that a variable's new one should be placed beside, or "".
func (t *Tokens) Like(variable string) string {
	return t.code[t.kin(kebab(variable), t.designType(variable), kebab)]
}

// kin returns the matched variable of a type whose spelling starts most like name; of equals, the last.
func (t *Tokens) kin(name string, wanted element.Type, spelling func(string) string) (best string) {
	longest := 0
	for _, variable := range t.matched {
		if t.designType(variable) != wanted || t.now.Code.Get(t.code[variable]) == nil {
			continue
		}
		words, theirs, shared := strings.Split(name, "-"), strings.Split(spelling(variable), "-"), 0
		for shared < min(len(words), len(theirs)) && words[shared] == theirs[shared] {
			shared++
		}
		if shared >= longest {
			best, longest = variable, shared
		}
	}
	return best
}

// transpose adds or drops the prefix by which a name on one side differs from that on the other.
func transpose(name, from, to string) string {
	if prefix, ok := strings.CutSuffix(to, from); ok && !strings.HasPrefix(name, prefix) {
		return prefix + name
	}
	if prefix, ok := strings.CutSuffix(from, to); ok {
		return strings.TrimPrefix(name, prefix)
	}
	return name
}

// styled spells a kebab name in the case style of a variable.
func styled(name, like string) string {
	switch {
	case strings.HasPrefix(like, "--"):
		return "--" + name
	case strings.Contains(like, "/"):
		return strings.Replace(name, "-", "/", 1)
	case strings.Contains(like, "."):
		return strings.ReplaceAll(name, "-", ".")
	case strings.Contains(like, "_"):
		return strings.ReplaceAll(name, "-", "_")
	case strings.ContainsAny(like, "- ") || !strings.ContainsFunc(like[1:], unicode.IsUpper):
		return name
	}
	words := strings.Split(name, "-")
	for i, word := range words[1:] {
		if letters := []rune(word); len(letters) > 0 {
			words[i+1] = string(unicode.ToUpper(letters[0])) + string(letters[1:])
		}
	}
	return strings.Join(words, "")
}
