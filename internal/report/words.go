package report

import (
	"cmp"
	"fmt"
	"strings"

	"s2c/internal/config"
	"s2c/internal/lazy"
	"s2c/internal/prose"
	"s2c/internal/secret"
	"s2c/internal/verify"
	"s2c/sync"
)

// value is one side of a change or of a drift.
type value struct {
	Text string
	// Colour is set for a colour, and IsNone where there is no value.
	Colour string
	IsNone bool
}

var hexColour = lazy.Regexp(`^#[[:xdigit:]]{6}([[:xdigit:]]{2})?$`)

func valueOf(v any) value {
	const longest = 400
	if v == nil {
		return value{Text: "none", IsNone: true}
	}
	text := fmt.Sprint(v)
	return value{Text: cmp.Or(prose.Clip(text, longest), "“”"), Colour: hexColour().FindString(text)}
}

// abridged keeps a prompt, a reply or a finding from swamping the page. It masks credentials, as a report is for sharing.
func abridged(text string) string {
	const longest = 100_000
	text = secret.Mask(text)
	if short := prose.Clip(text, longest); short != text {
		return short + "\n\n[Cut here. `s2c log -v` with this run's name prints all of it.]"
	}
	return text
}

// phrase is a part of a message; s2c's messages put commands between backticks.
type phrase struct {
	Text   string
	IsCode bool
}

func phrases(message string) (all []phrase) {
	parts := strings.Split(message, "`")
	if len(parts)%2 == 0 {
		return []phrase{{Text: message}}
	}
	for i, part := range parts {
		all = append(all, phrase{part, i%2 == 1})
	}
	return all
}

// toneOf takes a check, or a change's outcome.
func toneOf(subject any) tone {
	if check, ok := subject.(verify.Check); ok {
		if check.Lacking {
			return plain
		}
		subject = verify.Judge([]verify.Check{check})
	}
	switch subject {
	case verify.Ready, sync.Applied, sync.Planned:
		return good
	case verify.ManualReview, sync.Pending, sync.InConflict:
		return warn
	case verify.Blocked, sync.Failed:
		return bad
	}
	return plain
}

func direction(d config.Direction) string {
	return map[config.Direction]string{config.PenToCode: "design → code", config.CodeToPen: "code → design", sync.FromPage: "request → code"}[d]
}

// purpose says what a check looks at, in words that hold whether or not it passed.
func purpose(check string) string {
	return map[string]string{
		"answer":            "The form of the reply",
		"scope":             "Which files were changed",
		"syntax":            "Whether each edited file parses",
		"silencing":         "Whether a check was switched off to pass it",
		"reach":             "New use of the system, the network or stored data",
		"typecheck":         "The project's own type check",
		"lint":              "The project's own linter",
		"build":             "The project's own build",
		"read-back":         "The edit against what was asked for",
		"side-effects":      "What else the edit changes",
		"in-step":           "Changes that wait to be synced",
		"coverage":          "What was not looked at",
		verify.BrowserCheck: "Whether the page loads with no new errors",
		verify.DesignCheck:  "Rendered text and styles against the design",
		verify.PictureCheck: "The screenshot against the design image",
	}[check]
}

func percent(share float64) string { return fmt.Sprintf("%.2f%%", 100*share) }
