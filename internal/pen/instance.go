package pen

import (
	"bytes"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/jsontree"
)

// Instances returns the elements that inherit from one that is part of a component.
func (d *Document) Instances(origin *element.Element) (instances []*element.Element) {
	if !d.HoldsComponents(origin.Root().ID) {
		return nil
	}
	// Only a screen that names a component around origin, or around one of its instances, is worth building.
	holders := append(origin.Ancestors(), origin.ID)
	waiting := slices.Clone(d.all)
	for found := true; found; {
		found = false
		waiting = slices.DeleteFunc(waiting, func(s *screen) bool {
			if !slices.ContainsFunc(holders, s.names) {
				return false
			}
			for e := range s.element().All() {
				if slices.Contains(e.Origins, origin.ID) {
					if instances = append(instances, e); s.hasComponents {
						holders, found = append(holders, e.Ancestors()...), true
					}
				}
			}
			return true
		})
	}
	return instances
}

func (s *screen) names(id string) bool {
	return bytes.Contains(s.node.Raw(), []byte(jsontree.Quote(id[strings.LastIndexByte(id, ':')+1:])[1:]))
}

// ScreenIDs returns the IDs of the top-level nodes, and builds none.
func (d *Document) ScreenIDs() (ids []string) {
	for _, s := range d.all {
		ids = append(ids, s.id)
	}
	return ids
}
