package sync

import (
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/mirror"
)

// renameCopy gives the layers of a copy in the design new names, where theirs spoke of its model.
func (j *job) renameCopy(id, modelID string) (err error) {
	copied, model := j.now.design.Element(id), j.now.design.Element(modelID)
	// A name that the model shares with a sibling or with its component, such as "Card", tells the kind.
	sharesName := func(other *element.Element) bool {
		return other != nil && other != model && other.Name == model.Name && j.saved.design.ElementOn(other.Root().ID, other.ID) != nil
	}
	namesKind := slices.ContainsFunc(model.Parent.Children, sharesName) ||
		slices.ContainsFunc(model.Origins, func(origin string) bool { return sharesName(j.now.design.Element(origin)) })
	mirror.Zip(model, copied, func(old, layer *element.Element) {
		was, now := captionOf(old), captionOf(layer)
		if err != nil || was == now || was == "" || now == "" || layer.Name == "" || strings.Contains(layer.ID, "/") {
			return
		}
		if strings.Contains(layer.Name, was) {
			err = j.patch(j.now.design.Rename(layer.ID, strings.Replace(layer.Name, was, now, 1)))
		} else if layer == copied && !namesKind {
			err = j.patch(j.now.design.Rename(layer.ID, now))
		}
	})
	return err
}

func captionOf(root *element.Element) string {
	for e := range root.All() {
		if e.Kind == element.KindText {
			return (&element.Element{Props: e.Props}).Label()
		}
	}
	return ""
}
