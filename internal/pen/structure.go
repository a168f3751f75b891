package pen

import (
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/jsontree"
)

// Delete removes an element. Part of an instance cannot be removed, so it is switched off.
func (d *Document) Delete(id string) (edit.Patch, error) {
	if strings.Contains(id, "/") {
		return d.SetProperty(id, element.Visible, element.Text("false"))
	}
	s, err := d.locate(id)
	if err != nil {
		return nil, err
	}
	for _, component := range componentsIn(s.own()) {
		text, ref := d.tree.Text, component.Get("id").String()
		if s.file != d || hasMember(text[:s.own().Start], "ref", ref) || hasMember(text[s.own().End:], "ref", ref) {
			return nil, element.Refuse("the component %q has instances; delete it in the design", component.Get("name").String())
		}
	}
	return s.patch(s.detach()), nil
}

func componentsIn(root *jsontree.Node) (components []*jsontree.Node) {
	walkNodes(root, func(node *jsontree.Node) {
		if node.Get("reusable").Is("true") {
			components = append(components, node)
		}
	})
	return components
}

// siblings returns the list that holds an element that is not part of an instance.
func (s *site) siblings() *jsontree.Node {
	if s.Parent == nil {
		return s.file.tree.Root.Get("children")
	}
	return s.others[s.Parent.ID].stack.get("children")
}

func (s *site) detach() edit.Splice {
	if s.Parent != nil && len(s.siblings().Children()) == 1 {
		if parent := s.others[s.Parent.ID]; len(parent.beneath().get("children").Children()) == 0 {
			return parent.unset("children")
		}
	}
	return s.siblings().Remove(s.own())
}

// locateOwn finds an element that can be moved or copied by itself.
func (d *Document) locateOwn(id string) (*site, error) {
	s, err := d.locate(id)
	if err == nil && strings.Contains(id, "/") {
		return nil, element.Refuse("%s is part of a component's instance; rearrange the component in the design", s.Label())
	}
	return s, err
}

// indexOf returns the place of a child in the element's list, or -1.
func (s *site) indexOf(id string) int {
	if s.others[id] == nil {
		return -1
	}
	return slices.Index(s.own().Get("children").Children(), s.others[id].own())
}

// Reorder puts the listed children in the given order, in the places that they hold between them.
func (d *Document) Reorder(parentID string, ids []string) (edit.Patch, error) {
	parent, err := d.locate(parentID)
	if err != nil {
		return nil, err
	}
	if element.SameOrder(parent.ChildIDs(), ids) && !slices.ContainsFunc(ids, func(id string) bool { return !slices.Contains(parent.ChildIDs(), id) }) {
		return edit.Patch{}, nil
	}
	if err := parent.ensureOwnChildren(); err != nil {
		return nil, err
	}
	from := make([]int, len(ids))
	for i, id := range ids {
		if from[i] = parent.indexOf(id); from[i] < 0 || slices.Contains(from[:i], from[i]) {
			return nil, element.Refuse("%s does not hold the node %s once", parent.Label(), id)
		}
	}
	list := parent.own().Get("children").Children()
	var splices []edit.Splice
	for i, to := range slices.Sorted(slices.Values(from)) {
		splices = append(splices, edit.Replace(list[to].Span, string(list[from[i]].Of(parent.file.tree.Text))))
	}
	return parent.patch(splices...), nil
}

func (s *site) ensureOwnChildren() error {
	if list := s.stack.get("children"); len(list.Children()) > 0 && list != s.own().Get("children") {
		return element.Refuse("the children of %s come from its component; change the component in the design", s.Label())
	}
	return nil
}

// ensureRoom refuses a parent in which a new child's place would be a guess.
func (s *site) ensureRoom() error {
	switch s.Props[element.Direction].Text {
	case "":
		return element.Refuse("%s is no frame, so it cannot hold anything", s.Label())
	case "none":
		return element.Refuse("the children of %s are placed by hand; place this one in the design", s.Label())
	}
	return s.ensureOwnChildren()
}

// attach returns a splice that adds a child after another, or first if afterID is "".
func (s *site) attach(afterID string, child jsontree.JSON) (edit.Splice, error) {
	if err := s.ensureRoom(); err != nil {
		return edit.Splice{}, err
	}
	after, list := s.indexOf(afterID), s.own().Get("children")
	switch {
	case after < 0 && afterID != "":
		return edit.Splice{}, element.Refuse("%s does not hold the node %s", s.Label(), afterID)
	case list.IsArray():
		return list.InsertItem(after+1, child), nil
	default:
		return s.set("children", jsontree.Array(child)), nil
	}
}

// Move makes an element the child of a parent, after the child afterID, or first if that is "".
func (d *Document) Move(id, parentID, afterID string) (edit.Patch, error) {
	s, err := d.locateOwn(id)
	if err != nil {
		return nil, err
	}
	if s.Parent != nil && s.Parent.ID == parentID {
		order := slices.DeleteFunc(s.Parent.ChildIDs(), func(other string) bool { return other == id })
		if after := slices.Index(order, afterID); after >= 0 || afterID == "" {
			return d.Reorder(parentID, slices.Insert(order, after+1, id))
		}
		return nil, element.Refuse("%s does not hold the node %s", s.Parent.Label(), afterID)
	}
	parent, err := d.locate(parentID)
	if err != nil {
		return nil, err
	}
	if parent.file != s.file || parentID == id || slices.Contains(parent.Ancestors(), id) {
		return nil, element.Refuse("%s cannot move into itself or to another file", s.Label())
	}
	attached, err := parent.attach(afterID, s.own().JSON())
	if err != nil {
		return nil, err
	}
	return s.patch(s.detach(), attached), nil
}

// Clone adds a copy of an element to a parent, after the child afterID or first if that is "".
// It returns the copy's ID, which depends on the occasion.
func (d *Document) Clone(id, parentID, afterID, occasion string) (edit.Patch, string, error) {
	s, err := d.locateOwn(id)
	if err != nil {
		return nil, "", err
	}
	if s.Parent == nil || len(componentsIn(s.own())) > 0 {
		return nil, "", element.Refuse("%s is a screen or defines a component; copy it in the design", s.Label())
	}
	parent, err := d.locate(parentID)
	if err != nil {
		return nil, "", err
	}
	if parent.file != s.file {
		return nil, "", element.Refuse("%s cannot be copied to another file", s.Label())
	}
	copied, newID, err := s.newIDs(string(s.own().Raw()) + occasion).renamed(s.own())
	if err != nil {
		return nil, "", err
	}
	splice, err := parent.attach(afterID, copied)
	if err != nil {
		return nil, "", err
	}
	return parent.patch(splice), parent.file.prefix + newID, nil
}

// Restore puts a deleted element back just as an earlier version of the design has it.
func (d *Document) Restore(earlier *Document, id string) (edit.Patch, error) {
	old, err := earlier.locateOwn(id)
	if err != nil || d.Element(id) != nil {
		return nil, err
	}
	if old.Parent == nil {
		screens := d.tree.Root.Get("children")
		return edit.Patch{d.Path: {screens.InsertItem(len(screens.Children()), old.own().JSON())}}, nil
	}
	parent, err := d.locate(old.Parent.ID)
	if err != nil {
		return nil, err
	}
	after, siblings := "", old.Parent.ChildIDs()
	for _, sibling := range siblings[:slices.Index(siblings, id)] {
		if slices.Contains(parent.ChildIDs(), sibling) {
			after = sibling
		}
	}
	splice, err := parent.attach(after, old.own().JSON())
	if err != nil {
		return nil, err
	}
	return parent.patch(splice), nil
}
