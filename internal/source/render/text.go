package render

import "slices"

func computed(s string) text { return text{parts: []part{{Piece: Piece{Text: s}}}} }

// longestString bounds the parts of a string, which may double with each concatenation.
const longestString = 512

// concatenate joins values as strings.
func concatenate(values ...value) text {
	var room [4][]part
	lists := room[:0]
	for _, v := range values {
		lists = append(lists, partsOf(v))
	}
	return joinParts(lists)
}

func joinParts(lists [][]part) text {
	if parts := slices.Concat(lists...); len(parts) <= longestString {
		return text{parts: parts}
	}
	return text{parts: partsOf(unknown{})}
}

// partsOf returns what a value shows as in a string.
func partsOf(v value) []part {
	switch v := v.(type) {
	case nil, bool:
		return nil
	case text:
		return v.parts
	case number:
		p := part{}
		if p.Text, _ = plain(v); v.node != nil {
			p.Path, p.Span, p.Quoting = v.file.Path, v.node.Span, InScript
		}
		return []part{p}
	case either:
		return []part{{arms: v}}
	case unknown:
		return []part{{Piece: Piece{Runtime: true}, name: v.node.Text()}}
	}
	return partsOf(unknown{})
}
