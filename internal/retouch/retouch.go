// Package retouch finds the source of an element that was picked in the running app ([Find]), and
// makes the edit that was asked for there ([Apply]). What is not certain is an [element.Refusal].
package retouch

import (
	"errors"
	"fmt"
	"time"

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
	// Create adds a source file, unless one is there or the mapping would not hold it.
	Create(path string, text []byte) bool
	// Views returns the views that are known to show a file, as design screens are linked to them.
	Views(file string) []*render.View
	// Saved returns when a file was last written.
	Saved(file string) time.Time
}

// Found is the source of a picked element.
type Found struct {
	View    *render.View
	Element *element.Element
	page.Pointer
	// Instances counts the places that its markup serves: items of a list, and uses of its component.
	Instances int
	// IsSure is false when the pick may be another of those than Element.
	IsSure bool
}

// Done is an edit that was made.
type Done struct {
	// Edit is as it was asked, but with a style's Value as the page will compute it: pixels, a weight or a hex colour.
	page.Edit
	From, To element.Value
	// Was has the element as the page showed it. It holds on to that version of the code.
	Was Found
	// At is where the element's markup is after the edit; zero once it is deleted.
	At page.Pointer
	// Note says what is left for a person in an inserted copy.
	Note string
}

// ErrShared marks the [element.Refusal] of an edit that cannot be kept to one instance. It may do with All.
var ErrShared = errors.New("the code is shared")

type markedRefusal struct {
	element.Refusal
	mark error
}

func (e markedRefusal) Unwrap() []error { return []error{e.Refusal, e.mark} }

func refuseShared(format string, args ...any) error {
	return markedRefusal{element.Refusal(fmt.Sprintf(format, args...) + "; change all of them, or edit the code by hand"), ErrShared}
}

// where names an element's markup for a refusal.
func where(e *element.Element) string { return fmt.Sprintf("%s:%d", e.Source.File, e.Source.Line) }
