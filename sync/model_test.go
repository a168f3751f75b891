package sync

import (
	"fmt"
	"strings"
	"testing"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/verify"
	"s2c/state"
)

const (
	trialDesign = `"children":[{"type":"frame","id":"home1","name":"Home","layout":"vertical","gap":8,"children":[
{"type":"text","id":"titl1","name":"Title","fontSize":20,"content":"Fresh beans, every week"},
{"type":"frame","id":"card1","name":"Card","layout":"vertical","gap":4,"children":[
  {"type":"text","id":"name1","name":"Name","content":"House blend"},{"type":"text","id":"note1","name":"Note","content":"Chocolate and plum"}]},
{"type":"text","id":"ship1","name":"Shipping","content":"Something else entirely"},
{"type":"text","id":"buy01","name":"Buy","content":"Order a bag"}]}]`
	trialCode = `import { track } from "./track";
import "./theme.css";

const retries = 1;

export default function App() {
  return (
    <main className="flex flex-col gap-2">
      <h1 className="text-xl">Fresh beans, every week</h1>
      <div className="flex flex-col gap-1">
        <h2>House blend</h2>
        <p>Chocolate and plum</p>
      </div>
      <hr className="border-t" />
      <small className="text-xs">First note</small>
      <small className="text-xs">Second note</small>
      <button onClick={() => track(retries)} className="text-base">Order a bag</button>
    </main>
  );
}
`
)

// judge returns the verdict on an edit to the code, as the answer to one to the design that no fast path has tried.
func judge(t *testing.T, style func(string) string, inDesign, inCode []string) (verify.Verdict, string) {
	return judgeEdit(t, trialDesign, replaced(t, trialDesign, inDesign...), style(trialCode), style(replaced(t, trialCode, inCode...)))
}

func judgeEdit(t *testing.T, nodes, editedNodes, code, editedCode string) (verdict verify.Verdict, findings string) {
	p := newProject(t, t.TempDir(), map[string]string{"design.pen": design(nodes), "src/App.tsx": code, "src/theme.css": `@import "tailwindcss";`})
	p.sync(Request{})
	p.write("design.pen", design(editedNodes))
	p.sync(Request{Direction: directionFrom(state.Code), DryRun: true, then: func(j *job) error {
		var claims []state.Claim
		for _, change := range j.next.Pending {
			claims = append(claims, j.claim(change))
		}
		trial, err := j.propose(claims, []edit.Write{{Path: "src/App.tsx", Before: []byte(code), After: []byte(editedCode)}})
		p.must(err)
		checks := trial.checks()
		verdict, findings = verify.Judge(checks), fmt.Sprint(checks)
		return nil
	}})
	return verdict, findings
}

func TestOnlyARightAnswerIsReady(t *testing.T) {
	const (
		title, button = `      <h1 className`, `      <button`
		card          = "      <div className=\"flex flex-col gap-1\">\n        <h2>House blend</h2>\n        <p>Chocolate and plum</p>\n      </div>\n"
		line, rule    = "      <p>Free returns</p>\n", "      <hr className=\"border-t\" />\n"
	)
	cardNode := trialDesign[strings.Index(trialDesign, `{"type":"frame","id":"card1"`):strings.Index(trialDesign, `{"type":"text","id":"ship1"`)]
	var (
		larger   = []string{`"fontSize":20`, `"fontSize":24`}
		reworded = []string{"Order a bag", "Order now"}
		unlinked = []string{"Something else entirely", "Ships free"}
		added    = []string{cardNode, `{"type":"text","id":"free1","content":"Free returns"},` + cardNode}
		copied   = []string{cardNode, cardNode + strings.ReplaceAll(cardNode, `1","name"`, `2","name"`)}
		deleted  = []string{cardNode, ""}
	)
	for name, c := range map[string]struct {
		design, code []string
		// finding is "" for a right answer.
		finding string
	}{
		"a value":                  {larger, []string{"text-xl", "text-2xl"}, ""},
		"a value, and a comment":   {larger, []string{"text-xl", "text-2xl", "const retries", "// Tries.\nconst retries"}, ""},
		"a value, and logic":       {larger, []string{"text-xl", "text-2xl", "retries = 1", "retries = 9"}, "App.tsx:4, which none"},
		"a value, and a call":      {larger, []string{"text-xl", "text-2xl", "  return (", "  track(0);\n  return ("}, "App.tsx:7, which none"},
		"a value, also elsewhere":  {larger, []string{"text-xl", "text-2xl", "text-xs", "text-2xl"}, "App.tsx:15, which none"},
		"a value, and other words": {larger, []string{"text-xl", "text-2xl", "First note", "Last note"}, "changes the content at"},
		"words":                    {reworded, reworded, ""},
		"words, less a handler":    {reworded, []string{"Order a bag", "Order now", " onClick={() => track(retries)}", ""}, "removes or changes"},
		"words with no link":       {unlinked, []string{"Second note", "Ships free"}, ""},
		"the same, twice":          {unlinked, []string{"Second note", "Ships free", "First note", "Ships free"}, "cannot read"},
		"an addition":              {added, []string{card, line + card}, ""},
		"an addition, too early":   {added, []string{title, line + title}, "in its place"},
		"an addition, too late":    {added, []string{button, line + button}, "in its place"},
		"an addition, too deep":    {added, []string{"        <h2>", line + "        <h2>"}, "in its place"},
		"an addition, twice":       {added, []string{card, line + line + card}, "it adds"},
		"an addition, less a rule": {added, []string{card, line + card, rule, ""}, "it removes"},
		"a copy":                   {copied, []string{card, card + card}, ""},
		"half a copy":              {copied, []string{card, card + strings.Replace(card, "        <p>Chocolate and plum</p>\n", "", 1)}, "does not add"},
		"no copy":                  {copied, []string{"const retries", "// Copied.\nconst retries"}, "does not add"},
		"a deletion":               {deleted, []string{card, ""}, ""},
		"only its tag deleted":     {deleted, []string{"      <div className=\"flex flex-col gap-1\">\n", "", "      </div>\n", ""}, "still shows"},
		"a deletion, and a rule":   {deleted, []string{card, "", rule, ""}, "it removes"},
		"a deletion, and logic":    {deleted, []string{card, "", "retries = 1", "retries = 9"}, "App.tsx:4, which none"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			onWindows := func(text string) string { return edit.BOM + strings.ReplaceAll(text, "\n", "\r\n") }
			for _, style := range []func(string) string{strings.Clone, onWindows} {
				verdict, findings := judge(t, style, c.design, c.code)
				if verdict == verify.Ready != (c.finding == "") || !strings.Contains(findings, c.finding) {
					t.Errorf("%s, want %q: %s", verdict, c.finding, findings)
				}
			}
		})
	}
}

func TestLogicIsNotPassedBehindManyRightLines(t *testing.T) {
	var nodes, lines string
	for i := range mostTriedLines {
		nodes += fmt.Sprintf(`{"type":"text","id":"row%d","content":"Old row number %[1]d"},`, i)
		lines += fmt.Sprintf("      <p>Old row number %d</p>\n", i)
	}
	nodes = replaced(t, trialDesign, `{"type":"text","id":"buy01"`, nodes+`{"type":"text","id":"buy01"`)
	code := replaced(t, trialCode, "      <button", lines+"      <button") + "track(1);\n"
	edited := strings.NewReplacer("Old row", "New row", "track(1)", "track(2)")
	if verdict, findings := judgeEdit(t, nodes, edited.Replace(nodes), code, edited.Replace(code)); verdict != verify.ManualReview || !strings.Contains(findings, "too many") {
		t.Errorf("%s: %s", verdict, findings)
	}
}

func TestAMergeNeitherInventsNorDeletes(t *testing.T) {
	m := &commission{conflicts: []Conflict{
		{Key: element.Key{Property: element.Content}, Design: element.Text("From $100, nothing down"), Code: element.Text("Only $100")},
		{Key: element.Key{Property: element.Presence}, Code: element.Text("box")},
	}}
	for answer, want := range map[string]int{
		`{"conflict":0,"take":"both","text":"Only $100, nothing down!"}`: 1,
		`{"conflict":0,"take":"both","text":"Only $10"}`:                 0,
		`{"conflict":0,"take":"both","text":"Not $100"}`:                 0,
		`{"conflict":1,"take":"code"}`:                                   1,
		`{"conflict":1,"take":"design"}`:                                 0,
	} {
		m.choices = nil
		if _, err := m.interpretMerges([]byte(`{"merges":[` + answer + `]}`)); len(m.choices) != want {
			t.Errorf("%s gave %v, %v", answer, m.choices, err)
		}
	}
}
