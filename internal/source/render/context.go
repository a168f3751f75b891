package render

import (
	"s2c/internal/source/markup"
	"s2c/internal/source/script"
)

// context is a React context, with the value that it is given.
type context struct{ *lazy }

// newContext returns what a call of createContext makes. Its value is that of the providers in the
// same file, whatever their own props are, so that it holds wherever the context is used.
func (r *renderer) newContext(call *script.Node, s *scope) context {
	name, m := call.Parent.Get("name").Text(), s.module
	return context{later(func() value {
		var values []value
		for _, program := range m.file.Scripts {
			for n := range program.Mentioning(name) {
				if tag := m.file.JSX(n); tag != nil && tag.Kind == markup.Element && (tag.Tag == name || tag.Tag == name+".Provider") {
					if attr := tag.Attr("value"); attr != nil {
						values = append(values, r.attribute(attr, r.scopeAt(n, program, r.top(m))))
					}
				}
			}
		}
		if len(values) == 0 {
			return unknown{}
		}
		return oneOf(values...)
	})}
}
