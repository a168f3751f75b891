package plain

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"s2c/internal/page"
)

func pickOf(id, tag, text string, styles ...string) page.Pick {
	pick := page.Pick{Node: page.Node{ID: id, Tag: tag, Text: text, Stamp: id}, Styles: map[string]string{"display": "block"}, Count: 3}
	for _, declaration := range styles {
		name, value, _ := strings.Cut(declaration, ": ")
		pick.Styles[name] = value
	}
	return pick
}

func changed(pick page.Pick, change func(*page.Pick)) page.Pick {
	change(&pick)
	return pick
}

var (
	text     = pickOf("text", "p", "Hello", "border: 0px solid rgb(0, 0, 0)")
	button   = pickOf("button", "button", "Buy", "background-color: oklch(0.5 0.1 200)", "padding: 8px 16px")
	outlined = pickOf("outlined", "a", "More", "background-color: rgba(0, 0, 0, 0)", "border: 1px solid rgb(0, 0, 0)")
	gradient = pickOf("gradient", "div", "Sale", "background-color: rgb(1, 2, 3)", "background-image: linear-gradient(red, blue)")
	icon     = pickOf("icon", "svg", "")
	group    = changed(text, func(p *page.Pick) { p.Children = []page.Node{{Tag: "b"}} })
	unstyled = changed(text, func(p *page.Pick) { p.Styles = nil })
	unique   = changed(text, func(p *page.Pick) { p.Count = 1 })
	inRow    = changed(text, func(p *page.Pick) { p.Flow = "right" })
	inRTLRow = changed(text, func(p *page.Pick) { p.Flow = "left" })
)

// describe names each edit's target only when there are several picks.
func describe(edits []page.Edit, picks int) string {
	var lines []string
	for _, edit := range edits {
		line := cmp.Or(string(edit.Property), string(edit.Op))
		if value := edit.Value + string(edit.Place); value != "" {
			line += "=" + value
		}
		if picks > 1 {
			line = edit.Target.ID + "." + line
		}
		if edit.Other != nil {
			line += " " + edit.Other.ID
		}
		if edit.All {
			line += " (all)"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

const notUnderstood = ""

var cases = []struct {
	picks    []page.Pick
	want     string
	comments []string
}{
	{[]page.Pick{text}, "delete", []string{
		"delete this", "Delete.", "REMOVE IT!", "please remove this paragraph, thanks", "get rid of that one", "  delete\nthis element please ",
		"could you please delete this", "delete the paragraph",
	}},
	{[]page.Pick{pickOf("words", "p", "Thank you! We ship everywhere.")}, notUnderstood, []string{"remove thank you", "delete everywhere"}},
	{[]page.Pick{pickOf("inline", "a", "terms", "display: inline")}, notUnderstood, []string{"remove the link", "delete this link"}},
	{[]page.Pick{outlined}, "delete", []string{"remove the link", "remove please"}},
	{[]page.Pick{text}, "delete (all)", []string{"delete all of them", "remove this everywhere", "remove these, everywhere", "delete them all"}},
	{[]page.Pick{text, button}, "text.delete; button.delete", []string{"remove these", "delete both", "delete this", "delete these two elements"}},
	{[]page.Pick{text, text, text}, "text.delete; text.delete; text.delete", []string{"delete all of them"}},
	{[]page.Pick{text}, "text=Buy  NOW, and save.", []string{
		`change the text to "Buy  NOW, and save."`, `Change text to “Buy  NOW, and save.”`, `set its text to 'Buy  NOW, and save.'.`,
		`make it say ‘Buy  NOW, and save.’`, `text: "Buy  NOW, and save."`, `replace the text with "Buy  NOW, and save." please`,
	}},
	{[]page.Pick{text}, "text= don't? <b> ", []string{`change the text to ' don't? <b> '`}},
	{[]page.Pick{text}, "text=It’s red", []string{`change the text to ‘It’s red’`}},
	{[]page.Pick{text}, "text=red; fontWeight=700", []string{`change the text to "red" and make it bold`}},
	{[]page.Pick{text}, "color=red", []string{"make it red", "Make this RED.", "colour red", "change the color to red", "color it red", "text colour: red"}},
	{[]page.Pick{button}, "fill=red", []string{
		"make it red", "make this button red", "background red", "red background", "give it a red background", "make the background red",
		"set the background color of this to red", "change its colour to red", "background-color: red;",
	}},
	{[]page.Pick{button}, "color=white", []string{"make the text white", "color: white", "font colour should be white"}},
	{[]page.Pick{button}, "fontWeight=700; color=white", []string{"make the text bold and white"}},
	{[]page.Pick{button}, "fill=#0F766E", []string{"make it #0f766e", "background rgb(15, 118, 110)"}},
	{[]page.Pick{button}, "fill=emerald-600", []string{"make it emerald-600"}},
	{[]page.Pick{button}, "fill=slate", []string{"make it slate"}},
	{[]page.Pick{button}, "fill=black", []string{"make it black"}},
	{[]page.Pick{button}, "fill=accent", []string{"background accent", "colour Accent"}},
	{[]page.Pick{button}, "fill=--brandColor", []string{"make it --brandColor", "background var(--brandColor)"}},
	{[]page.Pick{outlined}, "stroke=red", []string{"border colour red"}},
	{[]page.Pick{text, button}, "text.color=red; button.fill=red", []string{"make these red"}},
	{[]page.Pick{text}, "fontSize=20px", []string{"font size 20", "size 20", "set the font-size to 20 pixels", "20px text size", "font-size:20PX"}},
	{[]page.Pick{button}, "fontSize=1.5rem", []string{"font size 1.5rem.", "font size 1.5 rem"}},
	{[]page.Pick{text}, "fontWeight=600", []string{"make it semibold", "make it semi-bold", "make it semi bold", "weight 600", "font weight semibold"}},
	{[]page.Pick{text}, "fontWeight=400", []string{"font weight normal", "weight regular"}},
	{[]page.Pick{icon}, "width=24px; height=32px", []string{"width 24, height 32", "make it 24px wide and 32px tall"}},
	{[]page.Pick{button}, "padding=24px", []string{"padding 24", "give it 24px of padding", "padding: 24px 24px"}},
	{[]page.Pick{button}, "padding=4px 12px 4px 12px", []string{"padding 4 12", "padding-y 4 and horizontal padding 12", "4px 12px padding"}},
	{[]page.Pick{button}, "padding=0px 16px 8px 16px", []string{"padding top 0", "set the top padding to 0px"}},
	{[]page.Pick{button}, "padding=8px 4px 8px 4px", []string{"left and right padding 4", "padding-x: 4px"}},
	{[]page.Pick{text}, "padding=0px 0px 0px 4px", []string{"padding-left 4"}},
	{[]page.Pick{button}, "gap=8px; cornerRadius=12px", []string{"gap 8 & radius 12", "Gap = 8. Set the corner radius to 12px."}},
	{[]page.Pick{text}, "color=red (all); fontWeight=700 (all)", []string{
		"make it red and bold everywhere", "make all of them red, bold", "make it red and bold for all of them", "make it red, and bold, all of them",
	}},
	{[]page.Pick{unique}, "color=red (all)", []string{"make it red everywhere"}},
	{[]page.Pick{text}, "move=up", []string{"move up", "move this up one place"}},
	{[]page.Pick{text}, "move=down", []string{"Move it down"}},
	{[]page.Pick{inRow}, "move=up", []string{"move left"}},
	{[]page.Pick{inRow}, "move=down", []string{"move this right"}},
	{[]page.Pick{inRTLRow}, "move=down", []string{"move left"}},
	{[]page.Pick{text, button}, "text.move=swap button", []string{"swap these", "swap", "swap these two"}},

	{[]page.Pick{text}, notUnderstood, []string{
		"", "please", "...", "this", "and", "everywhere", "red", "bold", "20px", "make it", "\xff", `"delete this"`,
		"don't delete this", "do not delete this", "never remove it", "delete this?", "should I delete this", "can you delete this?",
		"delete this if it is empty", "delete this later", "delete this and", "delete this, and.", "delete this, or not", "delete this on mobile",
		"remove the border", "remove padding", "remove the background", "remove bold", "remove the text", "delete this card", "delete this button",
		"delete these", "delete both", "delete all", "delete everything", "delete this and make it red", "delete this and that", "swap these",
		"change the text to Hello", "change the text to red", "change it to orange", `change the text to ""`, `change the text to "open`,
		`change the text to "a" or "b"`, `change the text to "a" and "b"`, `change the text to 'the users' list'`, `change the text to "a”`,
		`change "Hello" to "Bye"`, `change the text to "a" on hover`, `change the link to "/home"`, `make it "red"`, `text "a", text "b"`,
		"make it a bit bigger", "make it bigger", "make it bolder", "make it less bold", "make it not bold", "make it darker", "make it dark red",
		"make it light", "make it medium", "make it normal", "make it pop", "make it primary", "make it transparent", "make it bad", "make it 20px",
		"make it red on hover", "make it red in dark mode", "make it red and white", "make it red or blue", "make it red 600", "make it red-650",
		"make it #12", "make it red, make it blue", "make it red everywhere and make it bold", "this is red", "it should not be red",
		"colour darker", "color is wrong", "colour wrong", "colour", "colour please", "no background", "background none", "background image",
		"primary background", "colour 500", "gap 8 and red", "border colour red", "same colour as the header",
		"font size +2", "font size 2", "font size 120%", "font size 2em", "font size large", "increase the font size by 2", "font size 20 and 24",
		"weight 20", "weight 650", "weight", "width 50%", "width auto", "width -4", "width 1e3", "width 1,000", "max width 200", "line height 20",
		"add 8px padding", "8px more padding", "padding", "padding 1 2 3 4 5", "padding 8, 16", "padding 8 and padding top 4", "margin 8", "gap 1.5",
		"gap 8 between the rows", "gap 8px px", "move", "move it", "move up 10px", "move up a bit", "move up two", "move to the top", "move left",
		"move up and down", "move up, move up", "move up everywhere",
	}},
	{[]page.Pick{button}, notUnderstood, []string{"size 20", "make the text 20px wide"}},
	{[]page.Pick{outlined}, notUnderstood, []string{"make it red", "colour primary", "size 20"}},
	{[]page.Pick{gradient}, notUnderstood, []string{"make it red", "background red"}},
	{[]page.Pick{icon}, notUnderstood, []string{"make it red", "size 20"}},
	{[]page.Pick{group}, notUnderstood, []string{"make it red", "size 20"}},
	{[]page.Pick{unstyled}, notUnderstood, []string{"make it red", "size 20", "padding top 4"}},
	{[]page.Pick{unique}, notUnderstood, []string{"delete all of them"}},
	{[]page.Pick{inRow}, notUnderstood, []string{"move up", "move to the left"}},
	{[]page.Pick{text, icon}, notUnderstood, []string{
		"make these red", "move these up", "make this bold and give that 4px padding", "swap this", "swap these and make them bold",
		"swap these everywhere", "delete all of them", "delete these paragraphs", "delete the icon", "delete this one", "delete that",
	}},
	{[]page.Pick{text, icon, button}, notUnderstood, []string{"swap these", "delete both"}},
	{nil, notUnderstood, []string{"delete this"}},
}

func TestParse(t *testing.T) {
	for _, c := range cases {
		for _, comment := range c.comments {
			edits, ok := Parse(comment, c.picks)
			if got := describe(edits, len(c.picks)); got != c.want || ok != (c.want != notUnderstood) {
				t.Errorf("%q gives %q, %v; want %q", comment, got, ok, c.want)
			}
		}
	}
}

// FuzzParse wants no comment to be understood once a word that is not in the grammar qualifies it.
func FuzzParse(f *testing.F) {
	for _, c := range cases {
		for _, comment := range c.comments {
			f.Add(comment, uint8(len(comment)))
		}
	}
	selections := [][]page.Pick{{text}, {button}, {inRow}, {unstyled}, {text, button}}
	f.Fuzz(func(t *testing.T, comment string, selection uint8) {
		picks := selections[int(selection)%len(selections)]
		edits, ok := Parse(comment, picks)
		if ok != (len(edits) > 0) {
			t.Fatalf("%q gives %d edits and %v", comment, len(edits), ok)
		}
		if !ok {
			return
		}
		for _, edit := range edits {
			if edit.Op == page.SetText && !strings.Contains(comment, edit.Value) || edit.Op == page.SetStyle && edit.Value == "" {
				t.Errorf("%q gives the value %q", comment, edit.Value)
			}
		}
		for _, format := range []string{"don't %s", "%s on hover", "%s ?", "%s, later"} {
			if _, ok := Parse(fmt.Sprintf(format, comment), picks); ok {
				t.Errorf("%q is understood", fmt.Sprintf(format, comment))
			}
		}
	})
}
