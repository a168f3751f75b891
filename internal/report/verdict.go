package report

import (
	"cmp"
	"fmt"
	"strings"

	"s2c/internal/verify"
	"s2c/sync"
)

// verdictOf says how a run stands now, why, and what can be done about it.
func verdictOf(entry sync.Entry) summary {
	var s summary
	wrote := len(entry.Files) > 0
	switch {
	case entry.UndoneBy != "" && wrote:
		return summary{Tone: plain, Title: "Undone", Why: fmt.Sprintf("`%s` took this run back.", entry.UndoneBy)}
	case entry.UndoneBy != "":
		return summary{Tone: plain, Title: "Turned down", Why: fmt.Sprintf("`%s` turned this edit down, and it was never written.", entry.UndoneBy)}
	case entry.Undoes != "" && wrote:
		s = summary{Tone: good, Title: "Undid " + entry.Undoes, Why: "Its edits were taken back. Those made since then stay."}
	case entry.Undoes != "":
		s = summary{Tone: plain, Title: "Turned down " + entry.Undoes, Why: "Its edit was held, and so no file changed."}
	case entry.Model != nil:
		s = verdictOfEvidence(entry)
	default:
		s = verdictOfFastPaths(entry)
	}
	if entry.Held {
		s.Next = []command{{"s2c apply " + entry.Run, "writes it"}, {"s2c undo " + entry.Run, "turns it down"}}
	} else if wrote {
		s.Next = []command{{"s2c undo " + entry.Run, "takes it back"}}
	}
	return s
}

func verdictOfEvidence(entry sync.Entry) summary {
	verdict, wrote := entry.Model.Verdict, len(entry.Files) > 0
	s := summary{Tone: toneOf(verdict), Why: entry.Model.Reason}
	if verdict == verify.Ready {
		s.Why = cmp.Or(s.Why, "Every check that could be made passed.")
	}
	switch {
	case verdict == verify.Blocked:
		s.Title = "Blocked"
	case verdict == verify.Ready && entry.Held:
		s.Title, s.Why = "Ready to apply", s.Why+" Nothing is written yet."
	case verdict == verify.Ready && wrote:
		s.Title = "Checked and applied"
	case verdict == verify.Ready && entry.Model.Diff == "" && entry.Count(sync.Ignored) > 0:
		s.Title, s.Why = "Answered", "The model's reply is below. Nothing was edited."
	case verdict == verify.Ready:
		s.Title = "Ready"
	case entry.Held:
		s.Title = "Held for review"
	case wrote:
		s.Title = "Applied after review"
	default:
		s.Title = "Needs review"
	}
	return s
}

func verdictOfFastPaths(entry sync.Entry) summary {
	if !entry.HasFailures() && !entry.HasLeftovers() {
		return summary{Tone: good, Title: "Applied with no model", Why: "Each edit had one certain place, and was read back before it was written."}
	}
	s := summary{Tone: warn, Title: "Partly applied"}
	if entry.HasFailures() {
		s.Tone = bad
	}
	if len(entry.Files) == 0 {
		s.Title = "Not applied"
	}
	var counts []string
	for _, outcome := range []sync.Outcome{sync.Applied, sync.Pending, sync.InConflict, sync.Failed} {
		if n := entry.Count(outcome); n > 0 {
			counts = append(counts, fmt.Sprintf("%s: %d", outcome, n))
		}
	}
	if len(entry.Problems) > 0 {
		counts = append(counts, fmt.Sprintf("problems: %d", len(entry.Problems)))
	}
	s.Why = strings.Join(counts, " · ")
	return s
}
