package report

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"s2c/internal/claude"
	"s2c/internal/edit"
	"s2c/internal/prose"
	"s2c/internal/repair"
	"s2c/internal/verify"
	"s2c/sync"
)

var markup = regexp.MustCompile(`(?s)<head>.*</head>|<script>.*</script>|<[^>]*>`)

// wantWords wants a page to say some things, and not those that start with "!".
func wantWords(t *testing.T, page string, err error, wanted ...string) {
	t.Helper()
	if err != nil || !Is([]byte(page)) {
		t.Fatalf("no report: %v", err)
	}
	words := strings.Join(strings.Fields(html.UnescapeString(markup.ReplaceAllString(page, " "))), " ")
	for _, want := range wanted {
		if text, isUnwanted := strings.CutPrefix(want, "!"); strings.Contains(words, text) == isUnwanted {
			t.Errorf("want %q in: %s", want, prose.Clip(words, 2000))
		}
	}
}

func wantRun(t *testing.T, entry sync.Entry, wanted ...string) {
	t.Helper()
	var page strings.Builder
	entry.Run = "r-0007"
	err := Run(&page, entry)
	wantWords(t, page.String(), err, wanted...)
}

func write(before, after string) edit.Write {
	return edit.Write{Path: "a.css", Before: []byte(before), After: []byte(after)}
}

func TestVerdicts(t *testing.T) {
	files := []string{"a.css"}
	judged := func(verdict verify.Verdict, reason string) *sync.Evidence {
		return &sync.Evidence{Result: repair.Result{Verdict: verdict, Reason: reason}}
	}
	outcomes := func(all ...sync.Outcome) (report sync.Report) {
		for _, outcome := range all {
			report.Changes = append(report.Changes, sync.Result{Outcome: outcome})
		}
		return report
	}
	ready, doubtful := judged(verify.Ready, ""), judged(verify.ManualReview, "lint could not run")
	for want, entry := range map[string]sync.Entry{
		"Applied with no model|s2c undo r-0007|Model calls 0|!Rounds": {Report: outcomes(sync.Applied), Files: files},
		"Partly applied applied: 1 · conflict: 1":                     {Report: outcomes(sync.Applied, sync.InConflict), Files: files},
		"Not applied|is damaged|!s2c undo":                            {Report: sync.Report{Problems: []sync.Problem{{Message: "it is damaged"}}}},
		"Undid r-0003":                                                {Undoes: "r-0003", Files: files},
		"Turned down r-0003":                                          {Undoes: "r-0003"},
		"Undone r-0009|!s2c undo":                                     {UndoneBy: "r-0009", Files: files, Model: ready},
		"Turned down r-0009|!s2c apply":                               {UndoneBy: "r-0009", Model: doubtful},
		"Blocked build failed|!s2c apply|!passed":                     {Model: judged(verify.Blocked, "build failed")},
		"Ready to apply|Nothing is written|s2c apply r-0007":          {Held: true, Model: ready},
		"Checked and applied|!s2c apply":                              {Files: files, Model: ready},
		"Answered":                                                    {Report: outcomes(sync.Ignored), Model: ready},
		"Ready Every check":                                           {Model: ready},
		"Held for review lint could not run|s2c apply r-0007":         {Held: true, Model: doubtful},
		"Applied after review lint could not run":                     {Files: files, Model: doubtful},
		"Needs review|!s2c apply":                                     {Model: doubtful},
	} {
		wantRun(t, entry, strings.Split(want, "|")...)
	}
}

func TestChanges(t *testing.T) {
	wantRun(t, sync.Entry{Report: sync.Report{Changes: []sync.Result{
		{Subject: "Card", Property: "gap", From: 8.0, To: 0.0, Overwrote: 0.0},
		{Subject: "Card", Property: "padding", To: []any{1.0, 2.0}, Overwrote: []any{3.0}},
		{Subject: "Title", Property: "text", From: "Hi", To: ""},
		{Subject: "Logo", Property: "request", Reason: "it failed; see `s2c log r-0007`"},
		{Subject: "Badge", Property: "presence", From: "frame"},
	}}}, "Card gap 8 → 0 overwrote 0", "padding none → [1 2] overwrote [3]", "Hi → “”", "Badge removed", "Logo asked for", "!it failed")
}

func TestRounds(t *testing.T) {
	failed := []verify.Check{{Name: "build", Status: verify.Failed, Findings: []string{"no such module"}}}
	passed := []verify.Check{{Name: "build", Status: verify.Passed}, {Name: "lint", Status: verify.Skipped, Lacking: true, Findings: []string{"it has none"}}}
	usage := claude.Usage{InputTokens: 1200, OutputTokens: 30, CostUsd: 0.02}
	evidence := &sync.Evidence{Diff: write("a\n", "b\n").Diff(), Result: repair.Result{Verdict: verify.Ready, Checks: passed, Best: 1, Rounds: []repair.Round{
		{Checks: append(failed, verify.Check{Name: "syntax", Status: verify.Passed})},
		{Prompt: "mend it", Reply: `{"edits":[1]}`, Checks: passed, Usage: usage},
		{Prompt: "again", Agent: true, Error: "401", Usage: usage},
	}}}
	wantRun(t, sync.Entry{Model: evidence}, "Checks passed 1 of 1 Model calls 2 Tokens 2,460 Cost $0.040", "lint it has none skipped", "not written by this run",
		"Round 1 the files as they were syntax passed build The project's own build failed no such module", "Round 2 one call decides the verdict 1,200 tokens in 30 out $0.020",
		`Prompt mend it Reply { "edits": [ 1 ] }`, "Round 3 agent in a copy", "401")

	evidence.Rounds, evidence.Best = evidence.Rounds[:1], 0
	wantRun(t, sync.Entry{Model: evidence}, "Model calls 0", "!Round")
}

func TestCredentialsAreMasked(t *testing.T) {
	const line = "const apiKey = 'made-up-1234'\n"
	checks := []verify.Check{{Name: "lint", Status: verify.Failed, Findings: []string{line}}}
	evidence := &sync.Evidence{Diff: write(line+"a\n", line+"b\n").Diff(), Result: repair.Result{Verdict: verify.Blocked, Reason: line, Checks: checks}}
	wantRun(t, sync.Entry{Model: evidence}, "S2C_MASKED_1_", "!made-up")
}

func TestDiff(t *testing.T) {
	created, removed := write("", "x\n"), write("x\n", "")
	created.Creates, removed.Removes = true, true
	var got []string
	for _, file := range readDiff(edit.Diff([]edit.Write{
		write("a\r\ngap: 8px;\r\n", "a\r\ngap: 18px;\r\n"), write("-- a/b\n@@ c", "++ b/b\n@@ c"), created, removed,
	})).Files {
		got = append(got, fmt.Sprint(file.Path, " ", file.Fate, " +", file.Added, " -", file.Removed))
		for _, line := range file.Lines[1:] {
			got = append(got, fmt.Sprintf("%s %d %d %s[%s]%s", line.Kind, line.Old, line.New, line.Text, line.Marked, line.Rest))
		}
	}
	want := []string{
		"a.css  +1 -1", "same 1 1 a[]", "removed 2 0 gap: [8px];", "added 0 2 gap: [18px];",
		"a.css  +1 -1", "removed 1 0 [-- a]/b", "added 0 1 [++ b]/b", "same 2 2 @@ c[]", "note 0 0  No newline at end of file[]",
		"a.css new +1 -0", "added 0 1 x[]",
		"a.css deleted +0 -1", "removed 1 0 x[]",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestWhatIsHugeIsCutWithANote(t *testing.T) {
	filler := strings.Repeat("é ", 20_000)
	entry := sync.Entry{Model: &sync.Evidence{Result: repair.Result{Rounds: []repair.Round{{Prompt: strings.Repeat(filler, 3) + "tail"}}}}}
	entry.Writes = append([]edit.Write{write(filler+"old "+filler, filler+"new "+filler), write("", strings.Repeat("line\n", 5000))},
		slices.Repeat([]edit.Write{write("a\n", "b\n")}, mostFiles)...)
	entry.Changes = make([]sync.Result, mostRows+1)
	wantRun(t, entry, "é old é", "é new é", "+5,000", "4,401 more lines left out", "2 more files left out", "Files written 202", "1 more change left out", "Cut here", "!tail")
}

func TestDrift(t *testing.T) {
	coverage := []sync.Coverage{{Mapping: "web", Screen: "Home", Nodes: 8, Linked: 6}}
	for want, found := range map[string]*sync.Report{
		"Design and code agree|Nodes linked 75%|Home 6 of 8 nodes|!web": {Coverage: coverage},
		"Not everything could be compared|unreadable|!agree":            {Problems: []sync.Problem{{Message: "unreadable"}}},
		"2 differences between|Tokens app · 1 difference primary a.css:3 Design #111111 Code none|Home web · 1 difference Title gap": {
			Drift: 2, Coverage: coverage, Drifted: []sync.Drift{
				{Mapping: "app", Subject: "primary", Property: "value", Design: "#111111", File: "a.css", Line: 3},
				{Mapping: "web", Screen: "Home", Subject: "Home › Title", Property: "gap", Design: 8, Code: 4},
			},
		},
	} {
		var page strings.Builder
		err := Drift(&page, found)
		wantWords(t, page.String(), err, strings.Split(want, "|")...)
	}
}
