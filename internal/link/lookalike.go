package link

import (
	"path"
	"slices"
	"strings"

	"s2c/internal/element"
)

// Pages of one kind, such as two lists or two forms, share a layout and many labels. A screen that has another
// name, another main heading and further words of its own may well be one that was never built.

// doubtful is the confidence of links to such a page: they are offered for a pin, and not edited through.
const doubtful = 0.6

// doubtLookalikes lowers the links into a page's own files, where the screen may be another page.
func (a *aligner) doubtLookalikes(links []*Link) {
	if slices.ContainsFunc(a.design, func(n node) bool { return n.forced() != nil }) {
		return
	}
	a.doubtSurrounds(links)
	for _, heading := range links {
		if !heading.isReworded() || heading.Source.Parent.Source == nil || heading.Source.Parent.Source.Tag != "h1" {
			continue
		}
		page := heading.Source.Root()
		isOwn := func(l *Link) bool {
			return l.View == heading.View && l.Source.Source != nil && (l.Source.Source.File == page.Source.File || l.Source.Source.File == heading.Source.Source.File)
		}
		if a.mayBeNamedAfter(page) || !slices.ContainsFunc(links, func(l *Link) bool { return l != heading && isOwn(l) && l.isReworded() }) {
			continue
		}
		for _, l := range links {
			if isOwn(l) && l.Certain() {
				l.Confidence, l.isToLookalike = doubtful, true
			}
		}
	}
}

// doubtSurrounds lowers the links into a page that has its own copy of the site's header and footer,
// as static pages do, when the screen shares nothing else with it.
func (a *aligner) doubtSurrounds(links []*Link) {
	for _, v := range a.views {
		var own []*Link
		for _, l := range links {
			if l.View == v.index && l.Certain() && l.Source.Source != nil && v.root.Source != nil && l.Source.Source.File == v.root.Source.File {
				own = append(own, l)
			}
		}
		sharesContent := slices.ContainsFunc(own, func(l *Link) bool { return isContent(l.Source) })
		if len(own) == 0 || sharesContent || !hasOwnContent(v.root) || a.mayBeNamedAfter(v.root) {
			continue
		}
		for _, l := range own {
			l.Confidence, l.isToLookalike = doubtful, true
		}
	}
}

func hasOwnContent(page *element.Element) bool {
	for e := range page.All() {
		if isContent(e) && e.Source != nil && e.Source.File == page.Source.File {
			return true
		}
	}
	return false
}

// isContent is true for a text outside the header, the navigation and the footer.
func isContent(text *element.Element) bool {
	for e := text; e != nil; e = e.Parent {
		if e.Source != nil && slices.Contains([]string{"header", "nav", "footer"}, e.Source.Tag) {
			return false
		}
	}
	return text.Kind == element.KindText
}

// isReworded is true for a text whose partner always says something else.
func (l *Link) isReworded() bool {
	c := l.reading.claim(l.node)
	return l.Design.Kind == element.KindText && l.Source.Kind == element.KindText && !l.Source.Source.Optional && !l.Source.Parent.Source.Optional &&
		(c.doubts > 0 || c.basis == byLikeness)
}

// mayBeNamedAfter is true for an app's first page too, whose name says nothing of what it shows.
func (a *aligner) mayBeNamedAfter(page *element.Element) bool {
	names := a.words.namesOf(page)
	named := a.design[0].names.resemblance(&names)
	stem, _, _ := strings.Cut(strings.ToLower(path.Base(page.Source.File)), ".")
	return named.whole || named.percent >= 60 || slices.Contains(page.Source.Names, "/") || stem == "app" || stem == "home"
}
