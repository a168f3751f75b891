package preview

import (
	"bytes"

	udiff "github.com/aymanbagabas/go-udiff"

	"s2c/internal/edit"
)

// After returns the page with its probes where writes move them to.
func (p Page) After(writes []edit.Write) Page {
	for _, write := range writes {
		p.Probes = moved(p.Probes, write)
	}
	return p
}

func moved(probes []Probe, write edit.Write) (all []Probe) {
	changes := udiff.Lines(string(write.Before), string(write.After))
	for _, probe := range probes {
		if probe.File == write.Path {
			if probe.Start = probe.startAfter(changes, write.Before); probe.Start >= 0 {
				probe.Line = edit.Line(write.After, probe.Start)
			}
		}
		all = append(all, probe)
	}
	return all
}

// startAfter returns -1 for a tag that changes leave in doubt, which then goes by its words.
func (p Probe) startAfter(changes []udiff.Edit, before []byte) int {
	start := p.Start
	for _, change := range changes {
		switch {
		case change.End <= p.Start:
			start += len(change.New) - (change.End - change.Start)
		case change.Start <= p.Start:
			lead := before[change.Start:min(change.End, p.Start+len("<"+p.Tag))]
			keepsLines := bytes.Count(before[change.Start:change.End], []byte("\n")) == bytes.Count([]byte(change.New), []byte("\n"))
			if !keepsLines || !bytes.HasPrefix([]byte(change.New), lead) {
				return -1
			}
		}
	}
	return start
}
