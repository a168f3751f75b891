package render

import "strings"

// addStyle records a `style` attribute, which may be a string, an object or a list of them.
func addStyle(trace *Trace, style value, at site) {
	switch style := style.(type) {
	case list:
		for _, it := range style {
			addStyle(trace, it.possibly(), at)
		}
	case text:
		trace.CSS = append(trace.CSS, piecesOf(style.parts, at.scope.frame)...)
	case *object:
		for _, m := range style.members {
			inline := InlineStyle{File: at.scope.module.file, Name: m.key}
			if !strings.HasPrefix(m.key, "--") {
				inline.Name = kebab(m.key)
			}
			var source literal
			switch v := m.get().(type) {
			case nil:
				continue
			case text:
				source = v.literal
			case number:
				source = v.literal
			}
			if source.node != nil {
				inline.File, inline.Value = source.file, source.node
			}
			trace.Inline = append(trace.Inline, inline)
		}
	case either: // each member is set only at run time
		first := len(trace.Inline)
		for _, arm := range style {
			if o, ok := arm.(*object); ok {
				addStyle(trace, o, at)
			}
		}
		for i := first; i < len(trace.Inline); i++ {
			trace.Inline[i].Value = nil
		}
	}
}

func piecesOf(parts []part, f *frame) (pieces []Piece) {
	for _, p := range flattened(parts) {
		pieces = append(pieces, p.seenFrom(f))
	}
	return pieces
}
