package styling

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/lazy"
	"s2c/internal/source/render"
	"s2c/internal/style"
)

// Position returns a tag's CSS position in an applied view.
func (s *Styler) Position(view *render.View, e *element.Element) string {
	s.cache.mutex.Lock()
	defer s.cache.mutex.Unlock()
	return s.resume(view).cascadeOf(e).winner(style.Position).position()
}

func (g *given) position() string {
	switch {
	case g == nil:
		return "static"
	case g.class != nil:
		return g.class.Utility
	default:
		return g.declaration.value
	}
}

// Anchor returns the ways to make a static tag relative, so that a child can be placed by its corner.
// It refuses where that would move anything.
func (s *Styler) Anchor(view *render.View, e *element.Element) ([]Edit, error) {
	s.cache.mutex.Lock()
	defer s.cache.mutex.Unlock()
	t := s.resume(view).target(e)
	pl := t.placementOf(e)
	if slices.ContainsFunc(axes[:], func(axis struct{ near, far, translate string }) bool {
		return pl[axis.near] != nil || pl[axis.far] != nil
	}) {
		return nil, element.Refuse("the insets at %s:%d would move it once it is positioned; draw on the element around it", e.Source.File, e.Source.Line)
	}
	if loose := t.placedFromOutside(e); loose != nil {
		return nil, element.Refuse("what is placed absolutely at %s:%d would move if this element were positioned; draw on the element around it", loose.Source.File, loose.Source.Line)
	}
	if t.takesUtilities() {
		return t.addClassAnywhere("relative"), nil
	}
	return t.ownStyles(nil, []entry{{"position", "relative"}}), nil
}

// placedFromOutside returns a tag in e that is, or may be, placed by a box around e; nil if there is none.
func (p *pass) placedFromOutside(e *element.Element) *element.Element {
	if e.Kind == element.KindText {
		return nil
	}
	own := p.cascadeOf(e)
	switch position := own.winner(style.Position).position(); {
	case position == "absolute":
		return e
	case position != "static":
		return nil
	case own.count(func(g *given) bool { return g.facets&style.Position != 0 && g.position() == "absolute" }) > 0, p.hasClass(e, absoluteAtTimes()):
		return e
	}
	for _, child := range e.Children {
		if loose := p.placedFromOutside(child); loose != nil {
			return loose
		}
	}
	return nil
}

var (
	// absoluteAtTimes matches a pseudo-element's utility too.
	absoluteAtTimes = lazy.Regexp(`:!?absolute!?$`)
	partsChildren   = lazy.Regexp(`(^|:)-?(space|divide)-[xy]\b`)
	stylesLast      = lazy.Regexp(`(^|[:-])(last|only)(-child\]?)?:`)
)

func (p *pass) hasClass(e *element.Element, pattern *regexp.Regexp) bool {
	return slices.ContainsFunc(p.view.Traces[e].Classes, func(piece render.Piece) bool {
		return slices.ContainsFunc(strings.Fields(piece.Text), pattern.MatchString)
	})
}

// MindsLast reports whether a tag's last child may look otherwise if another came after it.
func (s *Styler) MindsLast(view *render.View, e *element.Element) bool {
	s.cache.mutex.Lock()
	defer s.cache.mutex.Unlock()
	p := s.resume(view)
	if len(e.Children) == 0 || e.Children[len(e.Children)-1].Kind == element.KindText {
		return false
	}
	if len(e.Children) > 1 && slices.ContainsFunc(p.sheets, func(s *sheet) bool { return bytes.Contains(s.text, []byte("last-child")) }) {
		return true
	}
	// Tailwind 3 parts children by all but the first, and 4 by all but the last.
	return !p.dialect.Legacy && p.hasClass(e, partsChildren()) || p.hasClass(e, stylesLast()) || p.hasClass(e.Children[len(e.Children)-1], stylesLast())
}

// Paint spells a token or a CSS colour as a value of the project's CSS.
func (s *Styler) Paint(view *render.View, e *element.Element, color string) (string, error) {
	value, err := s.Resolve(view, element.TextColor, color)
	if err != nil {
		return "", err
	}
	s.cache.mutex.Lock()
	defer s.cache.mutex.Unlock()
	t := s.resume(view).target(e)
	return t.dialect.Value(style.RowOf(style.Color), value, t.manner(""))
}
