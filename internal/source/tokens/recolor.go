package tokens

import (
	"slices"

	"s2c/internal/edit"
	"s2c/internal/element"
)

// Holders returns the tokens that are declared with a colour, in any theme.
func (s *Set) Holders(color element.Value) []string {
	return slices.DeleteFunc(slices.Clone(s.names), func(name string) bool { return len(s.holding(name, color)) == 0 })
}

func (s *Set) holding(name string, color element.Value) []*declaration {
	return slices.DeleteFunc(slices.Clone(s.declarations[name]), func(d *declaration) bool { return s.value(d) != color })
}

// Recolor changes a token in each block where it has the colour from.
func (s *Set) Recolor(name string, from, to element.Value) (edit.Patch, error) {
	patch := edit.Patch{}
	for _, d := range s.holding(name, from) {
		raw, err := s.spell(name, to, d, d.themes[0])
		if err != nil {
			return nil, err
		}
		patch.Add(d.file.path, edit.Replace(d.span, d.literal(raw)))
	}
	return patch, nil
}
