package pen

import (
	"bytes"
	"fmt"

	"github.com/zeebo/blake3"

	"s2c/internal/edit"
	"s2c/internal/jsontree"
)

// seed stands for one edit.
type seed = [32]byte

// idSource makes ids that neither a file nor another edit to it holds. The same edit always gets the same ids.
type idSource struct {
	file   *Document
	seed   seed
	length int
	tries  int
	given  map[string]bool
}

// newIDs returns a source of ids as long as the element's own, for the given content.
func (s *site) newIDs(content string) *idSource {
	const usual, longer = 5, 6
	ids := &idSource{file: s.file, seed: blake3.Sum256([]byte(s.ID + content)), length: usual, given: map[string]bool{}}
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
		owner, isGiven := ids.file.givenIDs[string(id)]
		// JavaScript would move an all-digit key of `descendants` to the front.
		if id[0] > '9' && !ids.given[string(id)] && (owner == ids.seed || !isGiven && !bytes.Contains(ids.file.tree.Text, id)) {
			ids.given[string(id)], ids.file.givenIDs[string(id)] = true, ids.seed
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
