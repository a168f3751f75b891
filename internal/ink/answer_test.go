package ink

import (
	"fmt"
	"strings"
	"testing"

	"s2c/internal/page"
)

func TestInterpretKeepsTheModelToTheMenu(t *testing.T) {
	box := func(key, parent, text string, x float64) page.Box {
		return page.Box{Node: page.Node{Tag: "div", Text: text}, Key: key, Parent: parent, Filled: true, Rect: page.Rect{X: x, Width: 100, Height: 100}}
	}
	sketch := page.Sketch{
		Strokes: []page.Stroke{{Points: []page.Point{{10, 10, 0}, {250, 40, 90}}}},
		Boxes:   []page.Box{box("e0", "", "", 0), box("e1", "e0", "Revenue", 0), box("e2", "e1", "Revenue", 0), box("e3", "e0", "Orders", 200)},
	}
	for step, want := range map[string]string{
		`"do":"delete","targets":["e1","e3"]`:                        `edit delete [e1 e3] "" true`,
		`"do":"swap","targets":["e1"],"other":"e3"`:                  `edit move [e1] "" false`,
		`"do":"modify","targets":["e3"],"text":" make it bold "`:     `request  [e3] "make it bold" false`,
		`"do":"add","targets":["e0"],"text":"a form"`:                `design  [e0] "a form" false`,
		`"do":"insert","targets":["e3"],"place":"after","text":"<"`:  `edit insert [e3] "<" false`,
		`"do":"delete","targets":["e9"]`:                             `the menu has no element "e9"`,
		`"do":"delete","targets":["e0"]`:                             "e0 is the whole page",
		`"do":"delete","targets":[]`:                                 "cannot have 0 targets",
		`"do":"move","targets":["e1"],"place":"after"`:               `the menu has no element ""`,
		`"do":"move","targets":["e1"],"place":"up","other":"e3"`:     `cannot have the place "up"`,
		`"do":"move","targets":["e1"],"place":"into","other":"e2"`:   "holds the other",
		`"do":"swap","targets":["e2"],"other":"e1"`:                  "holds the other",
		`"do":"insert","targets":["e1"],"place":"into","text":"New"`: `cannot have the place "into"`,
		`"do":"modify","targets":["e1"]`:                             "needs a text",
		`"do":"delete","targets":["e1","e2"]`:                        "holds another",
		`"do":"paint","targets":["e1"]`:                              "nothing to do",
	} {
		plan, err := Interpret(sketch, page.Plan{Unsure: "why"}, []byte(`{"steps":[{"strokes":[0],`+step+`}]}`))
		got := fmt.Sprint(err)
		if err == nil {
			s := plan.Steps[0]
			if got = fmt.Sprintf("%s %s %v %q %t", s.Intent, s.Op, s.Targets, s.Value, s.Confirm); s.Words == "" || plan.Unsure != "" || !plan.ByModel {
				t.Errorf("%s gave the plan %+v", step, plan)
			}
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s gave %s; want %s", step, got, want)
		}
	}
	if _, err := Interpret(sketch, page.Plan{}, []byte(`{"steps":[{"do":"draw","targets":["e1"],"strokes":[1]}]}`)); err == nil {
		t.Error("a stroke that was not drawn was accepted")
	}
	for _, steps := range [][2]string{
		{`"do":"delete","targets":["e1"]`, `"do":"modify","targets":["e2"],"text":"bold"`},
		{`"do":"swap","targets":["e1"],"other":"e3"`, `"do":"swap","targets":["e3"],"other":"e1"`},
	} {
		answer := fmt.Sprintf(`{"steps":[{"strokes":[0],%s},{"strokes":[0],%s}]}`, steps[0], steps[1])
		if _, err := Interpret(sketch, page.Plan{}, []byte(answer)); !strings.Contains(fmt.Sprint(err), "two steps") {
			t.Errorf("%s gave %v", answer, err)
		}
	}
	if plan, err := Interpret(sketch, page.Plan{}, []byte(`{"steps":[],"note":"illegible"}`)); err != nil || !strings.HasSuffix(plan.Needs, "illegible") {
		t.Errorf("no steps gave %+v, %v", plan, err)
	}
}
