package pen

import (
	"cmp"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/jsontree"
)

// Screen returns the top-level node that holds an element, or nil. It builds no other screen.
func (d *Document) Screen(id string) *element.Element {
	if s := d.screenOf(id); s != nil {
		return s.element()
	}
	return nil
}

// Element returns the element with an ID, or nil. It builds only the screen that holds it.
func (d *Document) Element(id string) *element.Element {
	if s := d.screenOf(id); s != nil {
		return s.find(id)
	}
	return nil
}

// ElementOn returns the element with an ID if a screen holds it, and looks nowhere else.
func (d *Document) ElementOn(screenID, id string) *element.Element {
	if s := d.screenOf(screenID); s != nil {
		return s.find(id)
	}
	return nil
}

func (d *Document) screenOf(id string) *screen {
	outermost, _, _ := strings.Cut(id, "/")
	s, isKnown := d.byID[outermost]
	if !isKnown {
		s, isKnown = d.holders[outermost]
	}
	if !isKnown {
		if i := slices.IndexFunc(d.all, holderOf(outermost)); i >= 0 {
			s = d.all[i]
		}
		d.holders[outermost] = s
	}
	return s
}

// site is an element together with the JSON that it is built from.
type site struct {
	*element.Element
	// file is the design or library that the element's screen is in.
	file  *Document
	stack layers
	// others are all the sites of that screen.
	others map[string]*site
}

func (d *Document) locate(id string) (*site, error) {
	s := d.screenOf(id)
	if s != nil && s.sites == nil {
		s.sites = map[string]*site{}
		b := builder{visit: func(e *element.Element, stack layers) { s.sites[e.ID] = &site{e, s.owner, stack, s.sites} }}
		s.built = cmp.Or(s.built, b.build(s.node, &scope{doc: s.owner, prefix: s.owner.prefix}, nil))
	}
	if s == nil || s.sites[id] == nil {
		return nil, element.Refuse("the design no longer has the node %s", id)
	}
	return s.sites[id], nil
}

// inComponent reports whether a scope lies inside a component, where an edit would reach every instance.
func (s *scope) inComponent() bool { return len(s.entered) > 0 }

// own returns the object that speaks for this element alone: its node, or its override. It may be nil.
func (s *site) own() *jsontree.Node {
	if top := s.stack[len(s.stack)-1]; !top.scope.inComponent() {
		return top.node
	}
	return nil
}

// beneath returns the layers that the element inherits from.
func (s *site) beneath() layers {
	if s.own() == nil {
		return s.stack
	}
	return s.stack[:len(s.stack)-1]
}

func (s *site) nodeType() string { return s.stack[0].node.Get("type").String() }

// instance returns the innermost instance around the element that is written in its screen, and the path from it.
func (s *site) instance() (node *jsontree.Node, path string) {
	for at := strings.LastIndexByte(s.ID, '/'); at >= 0; at = strings.LastIndexByte(s.ID[:at], '/') {
		if node = s.others[s.ID[:at]].own(); node.Get("type") != nil {
			return node, s.ID[at+1:]
		}
	}
	return nil, ""
}

// set returns a splice that gives the element a member of its own.
func (s *site) set(key string, value jsontree.JSON) edit.Splice {
	if own := s.own(); own != nil {
		return setInOrder(own, key, value)
	}
	instance, path := s.instance()
	override := jsontree.Object(jsontree.Member{Key: key, Value: value})
	if descendants := instance.Get("descendants"); descendants.IsObject() {
		return descendants.Set(path, override)
	}
	return setInOrder(instance, "descendants", jsontree.Object(jsontree.Member{Key: path, Value: override}))
}

// unset returns a splice that removes a member of the element's own, with an override that this leaves empty.
func (s *site) unset(key string) edit.Splice {
	own := s.own()
	instance, _ := s.instance()
	switch descendants := instance.Get("descendants"); {
	case len(own.Children()) > 1 || !slices.Contains(descendants.Children(), own):
		return own.Remove(own.Get(key))
	case len(descendants.Children()) > 1:
		return descendants.Remove(own)
	default:
		return instance.Remove(descendants)
	}
}

// patch leaves out splices that would change nothing.
func (s *site) patch(splices ...edit.Splice) edit.Patch {
	patch := edit.Patch{}
	for _, splice := range splices {
		if string(splice.Of(s.file.tree.Text)) != splice.Text {
			patch.Add(s.file.Path, splice)
		}
	}
	return patch
}

// keyRank returns where the editor puts a key in a node; -1 for one that is not listed.
func keyRank(key string, nodeType string) int {
	const (
		head  = "type id ref layoutPosition x y name reusable theme enabled opacity clip "
		text  = "fill textGrowth width height content lineHeight textAlign fontFamily fontSize fontWeight letterSpacing"
		shape = "width height iconFontName iconFontFamily icon library fill cornerRadius stroke strokeWidth strokeAlignment effect " +
			"layout gap padding justifyContent alignItems content lineHeight textAlign fontFamily fontSize fontWeight letterSpacing descendants children"
	)
	if nodeType == "text" {
		return slices.Index(strings.Fields(head+text), key)
	}
	return slices.Index(strings.Fields(head+shape), key)
}

// setInOrder puts a new member where the editor would, so that its next save does not move it.
func setInOrder(node *jsontree.Node, key string, value jsontree.JSON) edit.Splice {
	if member := node.Get(key); member != nil {
		return member.Replace(value)
	}
	nodeType, index := node.Get("type").String(), 0
	rank := keyRank(key, nodeType)
	for i, member := range node.Children() {
		if other := keyRank(member.Key, nodeType); rank < 0 || other >= 0 && other < rank {
			index = i + 1
		}
	}
	return node.InsertMember(index, jsontree.Member{Key: key, Value: value})
}
