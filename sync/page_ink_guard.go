package sync

import (
	"fmt"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/lazy"
	"s2c/internal/mirror"
	"s2c/internal/page"
	"s2c/internal/retouch"
	"s2c/internal/source/render"
	"s2c/prompts"
)

// No list of words can tell whether a request will end in a deletion, so the model's edit is looked at instead.

// mayNotDelete reports whether a wish was drawn, and has had no yes to a deletion.
func (w Wish) mayNotDelete() bool {
	return len(w.Picks) > 0 && w.Ink.Spares()
}

// viewsWith returns the view that has a pick's markup, or else those at its route.
func (j *job) viewsWith(pick page.Pick) []*render.View {
	if found, err := retouch.Find(drafting{j}, pick); err == nil {
		return []*render.View{found.View}
	}
	return retouch.PagesAt(drafting{j}, pick)
}

// mergeSparing merges writes in, unless they take an element from the page of a pick.
func (j *job) mergeSparing(picks []page.Pick, writes []edit.Write) error {
	var views []*render.View
	for _, pick := range picks {
		views = append(views, j.viewsWith(pick)...)
	}
	for _, write := range writes {
		if err := j.mergeIn(write); err != nil {
			return err
		}
	}
	if len(picks) == 0 {
		return nil
	}
	if err := j.reread(); err != nil {
		return err
	}
	gone := ""
	for _, view := range views {
		if gone = deletedFrom(view, j.codeNow().Again(view)); gone != "" {
			break
		}
	}
	if len(views) == 0 && tagsAddedBy(writes) < 0 {
		gone = "some markup"
	}
	if gone != "" {
		return fmt.Errorf("it deletes %s, and the pen asks before any deletion", gone)
	}
	return nil
}

// deletedFrom names an element that an edit has removed, and not just moved or written anew. It may be empty.
func deletedFrom(before, after *render.View) string {
	track := mirror.NewTrack(before).Then(after)
	had, has := mirror.Words(before.Root), mirror.Words(after.Root)
	for _, e := range track.Removed() {
		words := mirror.Words(e)
		if words != "" && strings.Count(has, words) < strings.Count(had, words) || words == "" && len(track.Added()) < len(track.Removed()) {
			return nameByText(e)
		}
	}
	return ""
}

func nameByText(e *element.Element) string {
	for inner := range e.All() {
		if text := strings.TrimSpace(inner.Get(element.Content).Text); text != "" {
			return "the element with " + prompts.Quote(fmt.Sprintf("%.40s", text))
		}
	}
	return "an element"
}

var openingTag = lazy.Regexp(`<[A-Za-z]`)

func tagsAddedBy(writes []edit.Write) (count int) {
	for _, write := range writes {
		count += len(openingTag().FindAllIndex(write.After, -1)) - len(openingTag().FindAllIndex(write.Before, -1))
	}
	return count
}
