package sync

import (
	"context"
	"maps"
	"slices"
	"testing"

	"s2c/internal/edit"
)

// slip is text with a stretch replaced by another stretch of it and by what is typed.
func slip(text string, at, cut, from, copied uint16, typed string) string {
	stretch := func(at, length uint16) (start, end int) {
		start = int(at) % (len(text) + 1)
		return start, min(len(text), start+int(length))
	}
	start, end := stretch(at, cut)
	copyStart, copyEnd := stretch(from, copied)
	return text[:start] + text[copyStart:copyEnd] + typed + text[end:]
}

// expectSlipToLeaveNoMark saves an edit to a source and then takes it back, as with Ctrl+Z.
func (p *project) expectSlipToLeaveNoMark(designFile, file, slipped string) {
	drawn, good := portrait(p.t, p.read(designFile)), p.read(file)
	story := ""
	for _, text := range []string{slipped, good} {
		story += edit.Write{Path: file, Before: []byte(p.read(file)), After: []byte(text)}.Diff()
		p.write(file, text)
		report := p.sync(Request{})
		if story += reasons(report); written(report) != "" && written(report) != designFile {
			p.t.Fatalf("%san edit to the code wrote %s", story, written(report))
		}
		if text == good && report.HasLeftovers() {
			p.t.Fatalf("%ssomething is left %s", story, told(report))
		}
	}
	if now := portrait(p.t, p.read(designFile)); now != drawn {
		p.t.Fatalf("%s%s", story, edit.Write{Path: "picture", Before: []byte(drawn), After: []byte(now)}.Diff())
	}
}

func FuzzASlipInAnyStack(f *testing.F) {
	compact, projects := stacks(f)
	var places [][2]string
	for _, stack := range slices.Sorted(maps.Keys(projects)) {
		for _, file := range slices.Sorted(maps.Keys(projects[stack]))[1:] {
			f.Add(uint8(len(places)), uint16(200), uint16(3), uint16(180), uint16(0), "x")
			places = append(places, [2]string{stack, file})
		}
	}
	f.Add(uint8(2), uint16(174), uint16(3), uint16(0), uint16(0), "0")     // a quote left open
	f.Add(uint8(13), uint16(200), uint16(3), uint16(110), uint16(17), "0") // a stray closing tag in what is deleted
	f.Add(uint8(6), uint16(216), uint16(0), uint16(180), uint16(41), "0")  // a fault in the text that is replaced
	edited := design(replaced(f, compact, "Fresh beans", "Old <beans>", `"gap":8`, `"gap":12`, ",\n  "+terms, "", lead, lead+","+replaced(f, lead, "lead1", "new01", "Monday", "Sunday")))
	f.Fuzz(func(t *testing.T, place uint8, at, cut, from, copied uint16, typed string) {
		stack, file := places[int(place)%len(places)][0], places[int(place)%len(places)][1]
		slipped := slip(projects[stack][file], at, cut, from, copied, typed)
		p := newProject(t, t.TempDir(), projects[stack])
		p.sync(Request{})
		p.expectSlipToLeaveNoMark("design.pen", file, slipped)

		// Whatever the design's edits make of the slipped code, they settle, and can be undone.
		p = newProject(t, t.TempDir(), projects[stack])
		p.write(file, slipped)
		p.sync(Request{})
		p.write("design.pen", edited)
		if report := p.sync(Request{}); len(report.Writes) > 0 {
			p.expect("design.pen", edited)
			if again := p.sync(Request{}); len(again.Writes) > 0 {
				t.Fatalf("a second sync wrote\n%s", edit.Diff(again.Writes))
			}
			_, err := p.engine().Undo(context.Background(), report.Run)
			p.must(err)
		}
		p.expect(file, slipped)
	})
}
