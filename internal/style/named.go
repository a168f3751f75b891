package style

import (
	"strings"

	"s2c/internal/element"
)

// Named returns what a name may stand for as a row's value, best first: the project's token of
// that exact or bare name, then with Tailwind its theme's value, where a hue is its shade 500.
func (d *Dialect) Named(row *Row, name string, tailwind bool) (values []element.Value) {
	if inner, ok := strings.CutPrefix(name, "var("); ok {
		name = strings.TrimSuffix(inner, ")")
	}
	name, isExact := strings.CutPrefix(name, "--")
	names := []string{name}
	for _, namespace := range namespaces[row.kind] {
		if !isExact {
			names = append(names, tokenName(namespace, name))
		}
	}
	for _, token := range names {
		if d.Tokens.Get(token) != nil {
			values = append(values, d.token(row.kind, token, 0).Value)
		}
	}
	for _, token := range names {
		for _, shade := range []string{"", "-500"} {
			if s, ok := d.named(row.kind, token+shade); ok && tailwind && !s.Relative {
				values = append(values, s.Value)
			}
		}
	}
	return values
}
