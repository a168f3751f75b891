package edit

import "bytes"

// Changed returns the part of old that is left between what it shares with text at both ends.
func Changed(old, text []byte) Span {
	shortest := min(len(old), len(text))
	prefix, suffix := 0, 0
	for _, step := range []int{4096, 1} {
		for prefix+step <= shortest && bytes.Equal(old[prefix:prefix+step], text[prefix:prefix+step]) {
			prefix += step
		}
	}
	for _, step := range []int{4096, 1} {
		for prefix+suffix+step <= shortest && bytes.Equal(old[len(old)-suffix-step:][:step], text[len(text)-suffix-step:][:step]) {
			suffix += step
		}
	}
	return Span{Start: prefix, End: len(old) - suffix}
}
