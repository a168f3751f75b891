package sync

import (
	"strings"
	"testing"

	"s2c/internal/config"
)

func TestAnEditToOneOfTwoRivalInsertionsLeavesTheOther(t *testing.T) {
	const drawn, typed = "Ground to order", `<p className="text-sm">Packed by hand</p>`
	for name, c := range map[string]struct {
		edited string
		// waits is true when the two are still rivals, and inBoth is what each side has once they are settled.
		waits  bool
		inBoth []string
	}{
		"reworded":     {`<p className="text-sm">Packed with care</p>`, true, []string{drawn, "Packed with care"}},
		"restyled":     {`<p className="text-lg">Packed by hand</p>`, true, []string{drawn, "Packed by hand"}},
		"worded alike": {`<p className="text-sm">` + drawn + `</p>`, false, []string{drawn}},
		"deleted":      {"", false, []string{drawn}},
	} {
		t.Run(name, func(t *testing.T) {
			p, compact, _ := reactScreen(t)
			p.write("design.pen", design(replaced(t, compact, lead, lead+","+replaced(t, lead, "lead1", "new01", "Roasted on Monday", drawn))))
			p.replace("src/App.tsx", "Monday</p>", "Monday</p>"+typed)
			if said := reasons(p.sync(Request{})); strings.Count(said, "in the same place") != 2 {
				t.Fatalf("they are no rivals:\n%s", said)
			}
			saved := p.read("design.pen")
			p.replace("src/App.tsx", typed, c.edited)
			report := p.sync(Request{})
			if p.expect("design.pen", saved); report.HasLeftovers() != c.waits {
				t.Fatalf("want waiting to be %t:\n%s", c.waits, reasons(report))
			}
			p.sync(Request{Direction: config.PenToCode})
			p.sync(Request{})
			if drift := p.sync(Request{}).Drift; drift > 0 {
				t.Errorf("%d values have drifted:\n%s", drift, p.read("design.pen"))
			}
			for _, words := range c.inBoth {
				for _, file := range []string{"design.pen", "src/App.tsx"} {
					if count := strings.Count(p.read(file), words); count != 1 {
						t.Errorf("%s has %q %d times:\n%s", file, words, count, p.read(file))
					}
				}
			}
		})
	}
}
