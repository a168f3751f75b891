package styling

import (
	"maps"
	"math"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/render"
	"s2c/internal/style"
)

// Offset is pixels to the right, and down.
type Offset [2]float64

// Offsets returns how far fixed insets and translations push each tag of an applied view. Only a difference between two has a meaning.
func (s *Styler) Offsets(view *render.View) map[*element.Element]Offset {
	s.cache.mutex.Lock()
	defer s.cache.mutex.Unlock()
	p, offsets := s.resume(view), map[*element.Element]Offset{}
	for e := range view.Traces {
		if e.Kind != element.KindText {
			var offset Offset
			pl := p.placementOf(e)
			for i, axis := range axes {
				offset[i] = element.Number(pl.pixels(axis.near) - pl.pixels(axis.far) + pl.pixels(axis.translate)).Float()
			}
			offsets[e] = offset
		}
	}
	return offsets
}

// Pushes reports whether a class is a utility for an inset or a translation.
func Pushes(class string) bool {
	return pushUtility().MatchString(class[strings.LastIndexByte(class, ':')+1:])
}

// Shift returns the ways to move a tag with no change to the flow: by its insets if it is
// positioned absolutely, or else by a translation. The exceptions are as for [Styler.Exceptions].
func (s *Styler) Shift(view *render.View, e *element.Element, by Offset) (edits, exceptions []Edit, err error) {
	s.cache.mutex.Lock()
	defer s.cache.mutex.Unlock()
	t := s.resume(view).target(e)
	pl := t.placementOf(e)
	wanted, err := t.pushesFor(pl, by)
	if err != nil {
		return nil, nil, err
	}
	rewritten, unset, err := t.rewritePushes(pl, wanted)
	if err != nil {
		return nil, nil, err
	}
	if edits = []Edit{rewritten}; len(unset) > 0 {
		edits = t.addTranslation(pl, wanted, unset)
		for i := range edits {
			edits[i].Depth = max(edits[i].Depth, rewritten.Depth)
			merge(edits[i].Patch, rewritten.Patch)
		}
	}
	if len(edits) == 0 {
		return nil, nil, element.Refuse("the styles of its tag at %s:%d are computed; make the edit there", t.trace.File.Path, e.Source.Line)
	}
	var entries []entry
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if pl[name] == nil && t.takesUtilities() || pl[name] != nil && pl[name].class != nil {
			return edits, t.guardedClasses(edits), nil
		}
		entries = appendNew(entries, t.pushEntry(pl, wanted, name))
	}
	return edits, t.ownStyles(nil, entries), nil
}

// pushesFor returns the new pixels of the pushes that are to change.
func (t *target) pushesFor(pl placement, by Offset) (map[string]float64, error) {
	wanted, isAbsolute := map[string]float64{}, t.look.get(style.Position).Text == "absolute"
	for i, axis := range axes {
		switch near, far, translate := pl[axis.near], pl[axis.far], pl[axis.translate]; {
		case by[i] == 0:
		case isAbsolute && near != nil && far == nil && near.value.Known():
			wanted[axis.near] = near.value.Float() + by[i]
		case isAbsolute && far != nil && near == nil && far.value.Known():
			wanted[axis.far] = far.value.Float() - by[i]
		case translate == nil || translate.value.Known():
			wanted[axis.translate] = pl.pixels(axis.translate) + by[i]
		default:
			return nil, element.Refuse("its translation at %s:%d is not one fixed length; make the edit there", t.trace.File.Path, t.e.Source.Line)
		}
	}
	return wanted, nil
}

// rewritePushes edits the classes and declarations that give the pushes now, and returns the names that have none.
func (t *target) rewritePushes(pl placement, wanted map[string]float64) (result Edit, unset []string, err error) {
	result.Patch = edit.Patch{}
	dropped := map[*render.Piece][]*given{}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		switch p := pl[name]; {
		case p == nil:
			unset = append(unset, name)
		case p.class == nil:
			merge(result.Patch, edit.Patch{p.declaration.path: {edit.Replace(p.declaration.span, p.declaration.spell(t.pushEntry(pl, wanted, name).value))}})
		default:
			_, words, err := t.wordsOf(p.piece)
			if err != nil {
				return result, nil, err
			}
			result.Depth = max(result.Depth, p.piece.Depth)
			if wanted[name] == 0 && p.class.Lead == "" && strings.HasPrefix(name, "translate") {
				dropped[p.piece] = append(dropped[p.piece], &given{word: p.word})
			} else {
				result.Patch.Add(p.piece.Path, edit.Replace(words[p.word], joinClasses([]string{t.pushClass(name, wanted[name])}, p.class)))
			}
		}
	}
	for piece, classes := range dropped {
		_, words, _ := t.wordsOf(piece) // they have been read above
		slices.SortFunc(classes, func(a, b *given) int { return a.word - b.word })
		result.Patch.Add(piece.Path, replaceWords(words, classes, "")...)
	}
	return result, unset, nil
}

func (t *target) addTranslation(pl placement, wanted map[string]float64, names []string) []Edit {
	if !t.takesUtilities() {
		return t.ownStyles(nil, []entry{t.pushEntry(pl, wanted, names[0])})
	}
	classes := make([]string, len(names))
	for i, name := range names {
		classes[i] = t.pushClass(name, wanted[name])
	}
	return t.addClassAnywhere(strings.Join(classes, " "))
}

// addClassAnywhere returns the ways to give the tag classes: on itself, and at each call that hands them on.
func (t *target) addClassAnywhere(classes string) (edits []Edit) {
	for depth := range len(t.trace.Calls) + 1 {
		if depth == 0 || t.trace.Calls[depth-1].TakesClass {
			edits = append(edits, t.placeClasses(placeAt(t.trace, depth), depth, classes)...)
		}
	}
	return edits
}

func (t *target) pushClass(name string, pixels float64) string {
	suffix, _ := t.dialect.Suffix(style.RowOf(style.MarginLeft), element.Number(math.Abs(pixels)), style.Manner{}) // any number can be spelt
	if pixels < 0 {
		name = "-" + name
	}
	return name + "-" + suffix
}

// pushEntry spells the declaration that holds a push, like the one that does now.
func (t *target) pushEntry(pl placement, wanted map[string]float64, name string) entry {
	like, unit := &declaration{}, "px"
	if pl[name] != nil {
		like = pl[name].declaration
	}
	if strings.Contains(like.value, "rem") {
		unit = "rem"
	}
	length := func(name string) string {
		pixels, changes := wanted[name]
		if !changes {
			pixels = pl.pixels(name)
		}
		if pixels == 0 {
			return "0"
		}
		return style.FormatNumber(element.Number(pixels), unit, t.dialect.Rem)
	}
	switch {
	case !strings.HasPrefix(name, "translate"):
		return entry{name, length(name)}
	case like.name == "transform":
		return entry{"transform", "translate(" + length("translate-x") + ", " + length("translate-y") + ")"}
	default:
		return entry{"translate", length("translate-x") + " " + length("translate-y")}
	}
}
