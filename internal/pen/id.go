package pen

import (
	"bytes"
	"fmt"

	"github.com/zeebo/blake3"

	"s2c/internal/edit"
	"s2c/internal/jsontree"
)

// idSource makes ids that a file does not hold yet. The same edit always gets the same ids.
type idSource struct {
	text   []byte
	seed   [32]byte
	length int
	tries  int
	given  map[string]bool
}

// newIDs returns a source of ids as long as the element's own, for the given content.
func (s *site) newIDs(content string) *idSource {
	const usual, longer = 5, 6
	ids := &idSource{text: s.file.tree.Text, seed: blake3.Sum256([]byte(s.ID + content)), length: usual, given: map[string]bool{}}
	if len(s.stack.get("id").String()) == longer {
		ids.length = longer
	}
	return ids
}

func (ids *idSource) next() string {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	for {
		ids.tries++
		sum := blake3.Sum256(fmt.Append(ids.seed[:], ids.tries))
		id := sum[:ids.length]
		for i, b := range id {
			id[i] = alphabet[int(b)%len(alphabet)]
		}
		// JavaScript would move an all-digit key of `descendants` to the front.
		if id[0] > '9' && !ids.given[string(id)] && !bytes.Contains(ids.text, id) {
			ids.given[string(id)] = true
			return string(id)
		}
	}
}

// renamed returns a copy of a node with new ids throughout, and the copy's own id.
func (ids *idSource) renamed(root *jsontree.Node) (jsontree.JSON, string, error) {
	var splices []edit.Splice
	add := func(splice edit.Splice) {
		splice.Start, splice.End = splice.Start-root.Start, splice.End-root.Start
		splices = append(splices, splice)
	}
	fresh := map[string]string{}
	walkNodes(root, func(node *jsontree.Node) {
		if id := node.Get("id"); id != nil && node.Get("type") != nil {
			fresh[id.String()] = ids.next()
			add(id.Replace(jsontree.Quote(fresh[id.String()])))
		}
	})
	copied, err := edit.Apply(root.Raw(), splices...)
	return jsontree.JSON(copied), fresh[root.Get("id").String()], err
}
