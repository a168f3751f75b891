// Package retouch finds the source of an element that was picked in the running app ([Find]), and
// makes the edit that was asked for there ([Apply]). What is not certain is an [element.Refusal].
package retouch

import (
	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/page"
	"s2c/internal/source"
	"s2c/internal/source/render"
)

// Project is a draft of one mapping's source.
type Project interface {
	// Code returns the source with the edits made so far.
	Code() *source.Code
	// Try makes a patch, and takes it back unless the files parse and check passes.
	Try(patch edit.Patch, check func() error) error
	// Views returns the views that are known to show a file, as design screens are linked to them.
	Views(file string) []*render.View
}

// Found is the source of a picked element.
type Found struct {
	View    *render.View
	Element *element.Element
	page.Pointer
	// Instances counts the places that its markup serves: items of a list, and uses of its component.
	Instances int
}

// Done is an edit that was made.
type Done struct {
	// Edit is as it was asked, but with a style's Value as the page will compute it: pixels, a weight or a hex colour.
	page.Edit
	From, To element.Value
	// At is where the element's markup is after the edit; zero once it is deleted.
	At page.Pointer
}

// Find returns the one element of the source that a pick can stand for.
func Find(Project, page.Pick) (Found, error) { return Found{}, element.Refuse("not written yet") }

// Apply makes edits that were all picked on one version of the page. After an error the project may hold some of them.
func Apply(Project, []page.Edit) ([]Done, error) { return nil, element.Refuse("not written yet") }

// ErrShared is the refusal of an edit to one instance that could be made to all.
const ErrShared = element.Refusal("its markup serves other places too")
