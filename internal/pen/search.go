package pen

import (
	"bytes"
	"hash/maphash"
	"iter"
	"slices"
	"strings"

	"s2c/internal/jsontree"
)

// Searching a design's bytes is many times quicker than parsing them.

var idSeed = maphash.MakeSeed()

// holderOf returns the test for a screen that holds a node.
func holderOf(id string) func(*screen) bool {
	var owner *Document
	var hash uint64
	return func(s *screen) bool {
		local, ok := strings.CutPrefix(id, s.owner.prefix)
		if s.owner != owner {
			owner, hash = s.owner, maphash.Bytes(idSeed, spelling(local))
		}
		_, found := slices.BinarySearch(s.idHashes(), hash)
		return ok && found
	}
}

func (s *screen) idHashes() []uint64 {
	if s.ids == nil {
		s.ids = []uint64{}
		for id := range spellingsAt(s.node.Raw(), "id") {
			s.ids = append(s.ids, maphash.Bytes(idSeed, id))
		}
		slices.Sort(s.ids)
	}
	return s.ids
}

// hasMember reports whether JSON holds a key with a string value at any depth.
func hasMember(text []byte, key, value string) bool {
	wanted := spelling(value)
	for found := range spellingsAt(text, key) {
		if bytes.Equal(found, wanted) {
			return true
		}
	}
	return false
}

// spelling returns what JSON has for a string, from its opening quote to the next.
func spelling(text string) []byte {
	inside, _, _ := bytes.Cut([]byte(jsontree.Quote(text)[1:]), []byte(`"`))
	return inside
}

// spellingsAt yields the [spelling] of each string that JSON has for a key.
func spellingsAt(text []byte, key string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		const space = " \t\r\n"
		label := []byte(jsontree.Quote(key))
		for _, rest, found := bytes.Cut(text, label); found; _, rest, found = bytes.Cut(rest, label) {
			value, isKey := bytes.CutPrefix(bytes.TrimLeft(rest, space), []byte(":"))
			value, isString := bytes.CutPrefix(bytes.TrimLeft(value, space), []byte(`"`))
			if inside, _, _ := bytes.Cut(value, []byte(`"`)); isKey && isString && !yield(inside) {
				return
			}
		}
	}
}
