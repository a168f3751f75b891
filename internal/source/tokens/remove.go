package tokens

import (
	"bytes"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/style"
)

// RemoveToken deletes every declaration of a token, and the aliases that expose it to
// Tailwind. The caller must look for uses that would break, with [Set.Finder].
func (s *Set) RemoveToken(name string) edit.Patch {
	patch := edit.Patch{}
	for _, d := range slices.Concat(s.declarations[name], s.exposures(name)) {
		if d.pair != nil {
			patch.Add(d.file.path, d.removePair())
		} else {
			patch.Add(d.file.path, d.property.Remove(d.file.text))
		}
	}
	return patch
}

// RenameToken renames what RemoveToken would delete.
func (s *Set) RenameToken(name, to string) (edit.Patch, error) {
	if !style.IsName(to) {
		return nil, element.Refuse("its new name cannot be a custom property's; use letters, digits and dashes")
	}
	patch := edit.Patch{}
	for _, d := range slices.Concat(s.declarations[name], s.exposures(name)) {
		if d.pair != nil {
			return nil, element.Refuse("it is a key in %s; rename it there", d.file.path)
		}
		if d.sigil() == "$" {
			return nil, element.Refuse("it is a Sass variable in %s; rename it there", d.file.path)
		}
		renamed := "--" + strings.TrimSuffix(d.name, name) + to
		patch.Add(d.file.path, edit.Replace(edit.Span{Start: d.property.Start, End: d.property.Start + len(d.property.Name)}, renamed))
		if d.alias == name {
			patch.Add(d.file.path, edit.Replace(d.span, strings.Replace(d.raw, "--"+name, "--"+to, 1)))
		}
	}
	return patch, nil
}

// Finder returns a function that gives the offset at which a text may use the token, or -1.
// It errs towards finding a use.
func (s *Set) Finder(name string) func(text []byte) int {
	var endings []string
	for _, d := range slices.Concat(s.declarations[name], s.exposures(name)) {
		endings = append(endings, d.sigil()+d.name)
		if d.pair != nil || strings.HasPrefix(d.property.Rule.Prelude, "@") {
			// A Tailwind class or theme() path: bg-brand, colors.brand, or plain `rounded`.
			endings = append(endings, "-"+stem(d.name), "."+strings.ReplaceAll(stem(d.name), "-", "."), strings.Replace(d.name, "radius", "rounded", 1))
			// Namespaces that a v3 config lacks, such as ease-, and variants, as in `tablet:flex`.
			switch namespace, rest, _ := strings.Cut(strings.Replace(d.name, "-shadow-", "-", 1), "-"); {
			case namespace == "breakpoint" || namespace == "container":
				endings = append(endings, rest)
			case rest != "" && (stem(d.name) == d.name || strings.Contains(d.name, "-shadow-")):
				endings = append(endings, "-"+rest)
			}
		}
	}
	if dash := strings.LastIndexByte(name, '-'); dash > 0 {
		endings = append(endings, "--"+name[:dash]+"-$") // var(--chart-${index})
	}
	return func(text []byte) int {
		for _, ending := range endings {
			if at := indexEnding(text, ending); at >= 0 {
				return at
			}
		}
		return -1
	}
}

// indexEnding finds ending where no more of a name follows it.
func indexEnding(text []byte, ending string) int {
	for from := 0; ; {
		at := bytes.Index(text[from:], []byte(ending))
		if at < 0 {
			return -1
		}
		if from += at + len(ending); from == len(text) || !style.IsName(string(text[from:from+1])) {
			return from - len(ending)
		}
	}
}
