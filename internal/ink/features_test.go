package ink

import (
	"math"
	"slices"
	"strings"
	"testing"

	"s2c/internal/element"
	"s2c/internal/page"
)

func TestDescribe(t *testing.T) {
	edit := func(op page.Op, targets ...string) page.Step {
		return page.Step{Intent: page.Editing, Op: op, Targets: targets}
	}
	move, insert, style := edit(page.Move, "ship"), edit(page.Insert, "orders"), edit(page.SetStyle, "export")
	move.Place, move.Other = page.Before, "pack"
	insert.Place, insert.Value = page.After, "Sales\nreports"
	style.Property, style.Value = element.Fill, "--color-primary"
	for want, step := range map[string]page.Step{
		"delete Revenue":                                                  edit(page.Delete, "revenue"),
		"delete the section with Revenue":                                 edit(page.Delete, "cards"),
		"delete the list with Pack":                                       edit(page.Delete, "todo"),
		"delete the image and Grace":                                      edit(page.Delete, "photo", "grace"),
		"delete Here is how the shop has done i…":                         edit(page.Delete, "intro"),
		"delete Pack, Label, Ship and 2 more":                             edit(page.Delete, "pack", "label", "ship", "count", "ada"),
		"move Ship before Pack":                                           move,
		"insert “Sales reports” after Orders, with the same link address": insert,
		"set the background of Export to primary":                         style,
		"add the drawing to the main area":                                edit(page.Draw, "main"),
		"ask about Overview: why?":                                        {Intent: page.Asking, Targets: []string{"title"}, Value: "why?"},
		"build the sketch in the page":                                    {Intent: page.Designing, Targets: []string{"body"}},
	} {
		if got := Describe(mockDashboard().sketch("", nil), step); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFeaturesNameWhatStrokesTouch(t *testing.T) {
	sketch := mockDashboard().sketch("", drawn(2,
		coloured("#DC2626", ringAt(15, 168, 330, 184)),
		pathsAt(path{{400, 310}, {1140, 430}, {1120, 410}, {1140, 430}, {1115, 445}}),
	))
	lines := Features(sketch, Read(sketch))
	for i, wants := range [][]string{
		{"circle (confidence"},
		{"stroke 0", `colour "#DC2626"`, "encloses revenue,"},
		{"arrow (confidence"},
		{"stroke 1", "crosses visits notices", "starts on visits", "ends on photo"},
	} {
		for _, want := range wants {
			if !strings.Contains(lines[i], want) {
				t.Errorf("%q lacks %q", lines[i], want)
			}
		}
	}
}

func TestMenuIsShortAndHasBothEndsOfAnArrow(t *testing.T) {
	menu := Menu(crowdedPage().sketch("", drawn(1, arrowAt(60, 40, 2910, 2440))))
	has := func(key string) bool { return slices.ContainsFunc(menu, func(b page.Box) bool { return b.Key == key }) }
	if len(menu) > menuSize || menu[0].Key != "body" || !has("card0") || !has("card499") {
		t.Errorf("the menu has %d boxes: %v", len(menu), menu)
	}
	for _, box := range menu[1:] {
		if !has(box.Parent) {
			t.Errorf("the menu has %s without its parent", box.Key)
		}
	}
}

func TestValidate(t *testing.T) {
	for want, spoil := range map[string]func(*page.Sketch){
		"no strokes":          func(s *page.Sketch) { s.Strokes = nil },
		"the limit is 400":    func(s *page.Sketch) { s.Strokes = slices.Repeat(s.Strokes, maxStrokes+1) },
		"has no points":       func(s *page.Sketch) { s.Strokes[0].Points = nil },
		"100000 points":       func(s *page.Sketch) { s.Strokes[0].Points = make([]page.Point, maxPoints+1) },
		"on no page":          func(s *page.Sketch) { s.Strokes[0].Points[1][0] = math.NaN() },
		"must be the body":    func(s *page.Sketch) { s.Boxes = nil },
		"the limit is 5000":   func(s *page.Sketch) { s.Boxes = make([]page.Box, maxBoxes+1) },
		"has no key":          func(s *page.Sketch) { s.Boxes[3].Key = "" },
		"two boxes":           func(s *page.Sketch) { s.Boxes[3].Key = "body" },
		"is no box before it": func(s *page.Sketch) { s.Boxes[1].Parent = "nav" },
		"position and size":   func(s *page.Sketch) { s.Boxes[3].Lines[0].Width = -1 },
		"has no mode":         func(s *page.Sketch) { s.Mode = "paint" },
		"typed text":          func(s *page.Sketch) { s.Typed = strings.Repeat("a", maxTypedBytes+1) },
	} {
		sketch := mockDashboard().sketch("", drawn(1, caretAt(185, 40)))
		if err := Validate(sketch); err != nil {
			t.Fatal(err)
		}
		spoil(&sketch)
		if err := Validate(sketch); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
