//go:build linux

package main

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// design is the document as its editor holds it.
type design struct {
	Rest      jsontext.Value `json:",embed"`
	Children  []*node        `json:"children"`
	Variables map[string]*struct {
		Type  string `json:"type"`
		Value any    `json:"value"`
	} `json:"variables"`
}

type node struct {
	Type     string         `json:"type"`
	ID       string         `json:"id"`
	Name     string         `json:"name,omitzero"`
	Gap      int            `json:"gap,omitzero"`
	Content  string         `json:"content,omitzero"`
	Children []*node        `json:"children,omitzero"`
	Rest     jsontext.Value `json:",embed"`
}

func parseDesign(text string) (*design, error) {
	var d design
	return &d, json.Unmarshal([]byte(text), &d)
}

func (d *design) encode(indent string) (string, error) {
	text, err := json.Marshal(d, json.Deterministic(true), jsontext.WithIndent(indent))
	return string(text), err
}

// sections yields those of the first two screens, so that saves often meet in one file.
func (d *design) sections() iter.Seq2[*node, *node] {
	return func(yield func(screen, section *node) bool) {
		for _, screen := range d.Children[:2] {
			for _, child := range screen.Children {
				if len(child.Children) == 2 && child.Children[1].Name == "Cards" && !yield(screen, child) {
					return
				}
			}
		}
	}
}

func (d *design) cards() iter.Seq2[fact, *node] {
	return func(yield func(fact, *node) bool) {
		var at fact
		for _, section := range d.sections() {
			for i, card := range section.Children[1].Children {
				if at.card = i; !yield(at, card) {
					return
				}
			}
			at.section++
		}
	}
}

func (d *design) themed(f fact) map[string]any {
	var values []any
	if variable := d.Variables[f.name]; variable != nil {
		values, _ = variable.Value.([]any)
	}
	for _, value := range values {
		if value, ok := value.(map[string]any); ok && strings.Contains(fmt.Sprint(value["theme"]), "dark") == f.dark {
			return value
		}
	}
	return map[string]any{}
}

func (n *node) child(name string) *node {
	if i := slices.IndexFunc(n.Children, func(c *node) bool { return c.Name == name && !noteWords.MatchString(c.Content) }); i >= 0 {
		return n.Children[i]
	}
	return &node{}
}

func (d *design) facts() facts {
	found := facts{}
	for _, name := range tokens {
		for _, f := range []fact{{kind: token, name: name}, {kind: token, name: name, dark: true}} {
			found[f] = strings.ToUpper(fmt.Sprint(d.themed(f)["value"]))
		}
	}
	i := 0
	for _, section := range d.sections() {
		found[fact{kind: heading, section: i}] = section.Children[0].Content
		i++
	}
	for at, card := range d.cards() {
		found.addCard(at, card.child("Title").Content, card.child("Action").Content, card.Gap)
		for _, child := range card.Children {
			found.addNotes(at, child.Content)
		}
	}
	return found
}

func (d *design) set(f fact, value string) {
	if f.kind == token {
		d.themed(f)["value"] = value
		return
	}
	for at, card := range d.cards() {
		switch {
		case at.section != f.section || at.card != f.card:
		case f.kind == title:
			card.child("Title").Content = value
		case f.kind == action:
			card.child("Action").Content = value
		case f.kind == gap:
			card.Gap, _ = strconv.Atoi(value)
		case value == "":
			card.Children = slices.DeleteFunc(card.Children, func(c *node) bool { return c.Content == f.name })
		default:
			drawn := *card.child("Description")
			drawn.ID, drawn.Name, drawn.Content = strings.ReplaceAll(f.name, " ", ""), f.name, f.name
			card.Children = slices.Insert(card.Children, len(card.Children)-1, &drawn)
		}
	}
}
