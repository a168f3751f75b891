package pen

import (
	"s2c/internal/edit"
	"s2c/internal/jsontree"
)

// Rename gives an element another layer name.
func (d *Document) Rename(id, name string) (edit.Patch, error) {
	s, err := d.locateOwn(id)
	if err != nil {
		return nil, err
	}
	return s.patch(s.set("name", jsontree.Quote(name))), nil
}
