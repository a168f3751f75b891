package project

import (
	"encoding/json"
	"fmt"
)

// A node is written twice: as JSON into the design, and as JSX into the code.
// One tree for both keeps the two in agreement.
type node struct {
	Type         string  `json:"type"`
	ID           string  `json:"id"`
	X            int     `json:"x,omitempty"`
	Name         string  `json:"name"`
	Width        int     `json:"width,omitempty"`
	Height       int     `json:"height,omitempty"`
	Icon         string  `json:"icon,omitempty"`
	Library      string  `json:"library,omitempty"`
	Fill         string  `json:"fill,omitempty"`
	CornerRadius string  `json:"cornerRadius,omitempty"`
	Layout       string  `json:"layout,omitempty"`
	Gap          int     `json:"gap,omitempty"`
	Padding      int     `json:"padding,omitempty"`
	Content      string  `json:"content,omitempty"`
	FontSize     int     `json:"fontSize,omitempty"`
	FontWeight   string  `json:"fontWeight,omitempty"`
	Children     []*node `json:"children,omitempty"`

	tag string
}

// Five screens of 100 nodes each.
var builtScreenNames = []string{"Overview", "Billing", "Shipping", "People", "Settings"}

const (
	sectionsPerScreen = 4
	cardsPerSection   = 4
	screenWidth       = 1280
	screenSpacing     = 120
)

// A designer draws screens from left to right.
type designer struct {
	writer
	nodes, screens int
}

func newDesigner() *designer {
	return &designer{writer: newWriter(1)}
}

func (d *designer) builtScreens() []*node {
	var screens []*node
	for _, name := range builtScreenNames {
		screens = append(screens, d.screen(name))
	}
	return screens
}

// document encodes screens as the editor would, adding drafts until it is at least minBytes long.
func (d *designer) document(screens []*node, minBytes int) (string, error) {
	for {
		encoded, err := json.MarshalIndent(struct {
			Version   string              `json:"version"`
			Children  []*node             `json:"children"`
			Themes    map[string][]string `json:"themes"`
			Variables map[string]variable `json:"variables"`
		}{"2.13", screens, map[string][]string{"mode": {"light", "dark"}}, themeVariables()}, "", "  ")
		if err != nil || len(encoded) >= minBytes {
			return string(encoded), err
		}
		bytesPerScreen := len(encoded) / len(screens)
		for range 1 + (minBytes-len(encoded))/bytesPerScreen {
			screens = append(screens, d.screen(fmt.Sprintf("Draft %d", d.screens+1)))
		}
	}
}

func (d *designer) screen(name string) *node {
	subtitle, note := d.sentence(), d.sentence()
	if d.screens == 0 {
		subtitle, note = fmt.Sprintf(Subtitle, 0), fmt.Sprintf(Note, 0)
	}
	children := []*node{
		d.frame(node{Name: "Header", tag: "header", Layout: "vertical", Gap: 8},
			d.text("Title", "h1", name, 36, "700", "$foreground"),
			d.text("Subtitle", "p", subtitle, 18, "normal", "$muted")),
		d.frame(node{Name: "Banner", tag: "aside", Fill: Highlight.Hex(), CornerRadius: "$radius", Padding: 16},
			d.text("Message", "p", d.sentence(), 16, "500", "$card")),
	}
	for range sectionsPerScreen {
		children = append(children, d.section())
	}
	children = append(children, d.frame(node{Name: "Footer", tag: "footer", Padding: 8},
		d.text("Note", "p", note, 14, "normal", "$muted")))

	x := d.screens * (screenWidth + screenSpacing)
	d.screens++
	return d.frame(node{
		Name: name, tag: "main", X: x, Width: screenWidth,
		Fill: "$background", Layout: "vertical", Gap: 40, Padding: 48,
	}, children...)
}

func (d *designer) section() *node {
	title := d.title()
	var cards []*node
	for range cardsPerSection {
		cards = append(cards, d.card())
	}
	return d.frame(node{Name: title, tag: "section", Layout: "vertical", Gap: 16},
		d.text("Heading", "h2", title, 24, "600", "$foreground"),
		d.frame(node{Name: "Cards", tag: "div", Gap: 24}, cards...))
}

func (d *designer) card() *node {
	title := d.title()
	return d.frame(node{
		Name: title + " card", tag: "article", Width: 272,
		Fill: "$card", CornerRadius: "$radius", Layout: "vertical", Gap: 12, Padding: 20,
	},
		d.icon(),
		d.text("Title", "h3", title, 18, "600", "$foreground"),
		d.text("Description", "p", d.sentence(), 14, "normal", "$muted"),
		d.text("Action", "button", d.action(), 14, "500", "$primary"))
}

func (d *designer) frame(frame node, children ...*node) *node {
	frame.Type, frame.ID, frame.Children = "frame", d.nextID(), children
	return &frame
}

func (d *designer) text(name, tag, content string, size int, weight, fill string) *node {
	return &node{
		Type: "text", ID: d.nextID(), Name: name, tag: tag,
		Fill: fill, Content: content, FontSize: size, FontWeight: weight,
	}
}

func (d *designer) icon() *node {
	icon := d.pick(icons)
	return &node{
		Type: "icon", ID: d.nextID(), Name: "Icon", tag: capitalise(icon),
		Width: 24, Height: 24, Icon: icon, Library: "lucide", Fill: "$accent",
	}
}

func (d *designer) nextID() string {
	d.nodes++
	return fmt.Sprintf("n%04x", d.nodes)
}
