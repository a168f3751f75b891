// Package preview serves a project, and loads its pages in a browser that reaches loopback only.
// It only measures: package verify judges. Start at [Open].
package preview

import (
	"cmp"
	"fmt"
	"image"

	"s2c/internal/element"
)

// Page is one page to load, and what to hold it against.
type Page struct {
	// Route is a path such as /pricing. Without one, the address itself is loaded.
	Route string
	// HasParameters is true when Route is a pattern such as /item/:id, which cannot be loaded.
	HasParameters bool
	// Screen is that of the probes which the page is for. If Route does not show it, the page's #links are tried.
	Screen string
	// Width and Height are the window's, in CSS pixels, and Scale its pixels along each. Zero means 1440, 900 and 1.
	Width, Height int
	Scale         float64
	Dark          bool
	Probes        []Probe
	// Design is what the page should look like, drawn at Scale. It may be nil.
	Design image.Image
}

// View is all that decides how a page looks.
type View struct {
	route         string
	width, height int
	scale         float64
	dark          bool
}

// View is the same for pages that need only be loaded once.
func (p Page) View() View {
	p = p.withDefaults()
	return View{cmp.Or(p.Route, "/"), p.Width, p.Height, p.Scale, p.Dark}
}

// Name tells a person which page it is.
func (p Page) Name() string {
	name := cmp.Or(p.Route, p.Screen, "/")
	if p.Width > 0 {
		name += fmt.Sprintf(" at %d px", p.Width)
	}
	if p.Dark {
		name += " (dark)"
	}
	return name
}

func (p Page) withDefaults() Page {
	p.Width, p.Height, p.Scale = cmp.Or(p.Width, 1440), cmp.Or(p.Height, 900), cmp.Or(p.Scale, 1)
	return p
}

// Probe is what the design says of one element.
type Probe struct {
	Subject, File string
	// Line and Start, a byte offset, are where its tag begins in the edited file. For bare text, that is the tag around it.
	// Start is -1 if that is not known.
	Line, Start int
	// Tag and Words, all the text that it holds, tell it from other instances of its source.
	Tag, Words string
	Wants      map[element.Property]element.Value
	// Screen names what it is part of. A landmark wants nothing, and is an element that only its screen has:
	// a page with none of a screen's landmarks shows another, such as the one to sign in on.
	Screen     string
	IsLandmark bool
}
