package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"s2c/internal/prose"
	"s2c/sync"
)

type driftPage struct {
	summary
	Problems []sync.Problem
	Groups   []driftGroup
	// MoreDrift counts what is past mostRows.
	MoreDrift int
	Coverage  []sync.Coverage
	// NamesMappings is true when there are several to tell apart.
	NamesMappings bool
}

// driftGroup is the drift of one screen, or of a mapping's tokens.
type driftGroup struct {
	Mapping, Name string
	Drifted       []sync.Drift
}

// Drift writes the page of a pass that was made with [sync.Request.Inspect].
func Drift(w io.Writer, found *sync.Report) error {
	page := driftPage{summary: verdictOfDrift(found), Problems: found.Problems, Coverage: found.Coverage, MoreDrift: max(len(found.Drifted)-mostRows, 0)}
	page.Name = "check"
	mappings, files := map[string]bool{}, map[string]bool{}
	for i, drift := range found.Drifted {
		if mappings[drift.Mapping], files[drift.File] = true, true; i < mostRows {
			page.add(drift)
		}
	}
	nodes, linked := 0, 0
	for _, screen := range found.Coverage {
		mappings[screen.Mapping], nodes, linked = true, nodes+screen.Nodes, linked+screen.Linked
	}
	page.NamesMappings = len(mappings) > 1
	page.Figures = []figure{{"Differences", prose.Number(found.Drift)}, {"Files affected", prose.Number(len(files))}, {"Screens", prose.Number(len(found.Coverage))}}
	if nodes > 0 {
		page.Figures = append(page.Figures, figure{"Nodes linked", fmt.Sprintf("%d%%", 100*linked/nodes)})
	}
	return draw(w, "drift", page)
}

func (p *driftPage) add(drift sync.Drift) {
	name := cmp.Or(drift.Screen, "Tokens")
	i := slices.IndexFunc(p.Groups, func(g driftGroup) bool { return g.Mapping == drift.Mapping && g.Name == name })
	if i < 0 {
		i, p.Groups = len(p.Groups), append(p.Groups, driftGroup{Mapping: drift.Mapping, Name: name})
	}
	drift.Subject = strings.TrimPrefix(drift.Subject, drift.Screen+" › ")
	p.Groups[i].Drifted = append(p.Groups[i].Drifted, drift)
}

func verdictOfDrift(found *sync.Report) summary {
	switch {
	case found.Drift > 0:
		return summary{
			Tone: bad, Title: prose.Count(found.Drift, "difference") + " between design and code", Why: "The two sides give different values for the same thing.",
			Next: []command{{"s2c sync --all -d pen-to-code", "design wins"}, {"s2c sync --all -d code-to-pen", "code wins"}},
		}
	case len(found.Problems) > 0:
		return summary{Tone: warn, Title: "Not everything could be compared", Why: "No difference was found in the rest."}
	}
	return summary{Tone: good, Title: "Design and code agree", Why: "No linked token or node differs."}
}
