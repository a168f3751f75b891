package handover

import (
	"fmt"
	"strconv"
	"strings"

	"s2c/internal/lazy"
	"s2c/internal/prose"
)

// mostQuoted bounds each text from the page, in characters.
const mostQuoted = 300

var plainWord = lazy.Regexp(`^[\w./@-]+$`)

// Word returns a name as it is, or quoted if it could pass for more than one word.
func Word(name string) string {
	if plainWord().MatchString(name) {
		return name
	}
	return quote(name)
}

// quote keeps a text on its line and off the terminal's controls, so that it cannot pose as another item.
func quote(text string) string { return strconv.Quote(prose.Clip(text, mostQuoted)) }

// String lays the entry out for a person or an agent to read.
func (e Entry) String() string {
	var out strings.Builder
	line := func(label, value string) { fmt.Fprintf(&out, "\n  %-11s %s", label, value) }
	fmt.Fprintf(&out, "%s  %s", Word(e.ID), strings.Join(e.labels(), ", "))
	line("comment", strconv.Quote(e.Comment))
	for _, element := range e.Elements {
		line("page data", element.describe())
		for _, source := range element.Sources {
			line("source", source.describe())
		}
	}
	if e.Reason != "" {
		line("reason", quote(e.Reason))
	}
	for _, miss := range e.Misses {
		line("missed", quote(miss))
	}
	if e.Screenshot != "" {
		line("screenshot", Word(e.Screenshot))
	}
	return out.String()
}

func (e Entry) labels() []string {
	labels := []string{"change"}
	if e.Question {
		labels[0] = "question"
	}
	if e.AskToDelete {
		labels = append(labels, "drawn: ask the user before you delete an element")
	}
	if e.All {
		labels = append(labels, "all instances")
	}
	if labels = append(labels, Word(string(e.Status))); e.ForAgent {
		labels = append(labels, "for the agent")
	}
	return labels
}

func (e Element) describe() string {
	text := "<" + Word(e.Page.Tag) + ">"
	for _, part := range [][2]string{{"id", e.Page.ID}, {"class", e.Page.Classes}, {"text", e.Page.Text}, {"route", e.Page.Route}} {
		if part[1] != "" {
			text += " " + part[0] + "=" + quote(part[1])
		}
	}
	if e.Page.Count > 1 {
		text += fmt.Sprintf(" (instance %d of %d)", e.Page.Index+1, e.Page.Count)
	}
	return text
}

func (s Source) describe() string {
	text := fmt.Sprintf("%s:%d", Word(s.File), s.Line)
	if s.Stale {
		text += " (edited since the pick)"
	}
	return text
}

// Instructions tell an agent how to settle items with a command such as "s2c queue".
func Instructions(command string) string {
	return fmt.Sprintf("For each item that is marked \"for the agent\":\n"+
		"- A change: make the smallest edit to the source that does it, then run `%[1]s --clear ID`.\n"+
		"- A question, or a change that you cannot make: edit nothing, and run `%[1]s --answer ID 'TEXT'`.\n"+
		"`%[1]s --json` adds each element's styles and ancestors. Leave the .pen design to s2c.\n%[2]s", command, DataNotice)
}
