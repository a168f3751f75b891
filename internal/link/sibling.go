package link

import (
	"strings"
	"unicode"

	"s2c/internal/element"
)

// Pages for signing in, signing up and recovering a password share a layout and most of
// their labels, and often only one of them is built. Their names tell them apart.

// purposeOf returns which of those pages a name or a route stands for, or "" for none or several.
func purposeOf(name string) (purpose string) {
	letters := strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
	for _, synonyms := range [][]string{
		{"login", "signin"},
		{"register", "registration", "signup", "createaccount"},
		{"forgot", "recover", "resetpassword", "passwordreset", "newpassword"},
	} {
		for _, word := range synonyms {
			if !strings.Contains(letters, word) {
				continue
			}
			if purpose != "" && purpose != synonyms[0] {
				return ""
			}
			purpose = synonyms[0]
		}
	}
	return purpose
}

// isSiblingPage reports whether a view is named for another of those pages than a screen is.
func isSiblingPage(screen, view *element.Element) bool {
	drawn := purposeOf(screen.Name)
	if drawn == "" || view.Source == nil {
		return false
	}
	built := purposeOf(strings.Join(view.Source.Names, " "))
	return built != "" && built != drawn
}

// differsInWords reports whether the view must show several texts that the screen words otherwise
// or lacks. One page that serves both purposes has such texts behind a condition.
func (r *reading) differsInWords() bool {
	different := r.unsaid(r.sourceRoot)
	for _, c := range r.claims {
		if c.basis == byLikeness && c.proof > 0 {
			different++
		}
	}
	return different > 1
}
