package sync

import (
	"strings"
	"testing"

	"s2c/internal/config"
)

func TestASourceSavedOverAnEditDoesNotRevertTheDesign(t *testing.T) {
	newLine := strings.NewReplacer("ship1", "new01", "Delivered by Friday", "Ground to order").Replace(shipping)
	for name, saves := range map[string][][]string{
		"text":          {by("Roasted on Monday", "Roasted today")},
		"the same line": {by("#112233", "#445566")},
		"two runs":      {by(`"gap":24`, `"gap":40`), by(`"gap":24`, `"gap":48`, "Roasted on Monday", "Roasted today")},
		"insert":        {by(shipping, shipping+","+newLine)},
		"delete":        {by(",\n  "+terms, "")},
		"reorder":       {by(lead, "@", shipping, lead, "@", shipping)},
	} {
		for _, winner := range []config.Direction{config.PenToCode, config.CodeToPen} {
			t.Run(name+"/"+string(winner), func(t *testing.T) {
				p, compact, stale := reactScreen(t)
				for _, edits := range saves {
					p.write("design.pen", design(replaced(t, compact, edits...)))
					p.sync(Request{})
				}
				typed := by("every week", "every day")
				wantDesign, wantCode := replaced(t, p.read("design.pen"), typed...), replaced(t, p.read("src/App.tsx"), typed...)
				p.write("src/App.tsx", replaced(t, stale, typed...))
				if report := p.sync(Request{}); report.Count(InConflict) != len(saves) || !strings.Contains(told(report), "without what s2c had written") {
					t.Fatalf("it says %s%s", reasons(report), told(report))
				}
				p.expectSettled()
				p.expect("design.pen", wantDesign)

				if winner == config.CodeToPen {
					wantDesign, wantCode = design(replaced(t, compact, typed...)), p.read("src/App.tsx")
				}
				if report := p.sync(Request{Direction: winner}); report.HasLeftovers() {
					t.Errorf("it says %s", reasons(report))
				}
				p.expect("design.pen", wantDesign)
				p.expect("src/App.tsx", wantCode)
			})
		}
	}
}

func TestAnEditTakenBackInTheCodeRevertsTheDesign(t *testing.T) {
	for name, c := range map[string]struct{ code, design []string }{
		"all of it":              {by("gap-10", "gap-6", "Roasted today", "Roasted on Monday"), nil},
		"a part, with more work": {by("gap-10", "gap-6", "every week", "every day"), by("Roasted on Monday", "Roasted today", "every week", "every day")},
	} {
		t.Run(name, func(t *testing.T) {
			p, compact, _ := reactScreen(t)
			p.write("design.pen", design(replaced(t, compact, `"gap":24`, `"gap":40`, "Roasted on Monday", "Roasted today")))
			p.sync(Request{})
			p.replace("src/App.tsx", c.code...)
			p.sync(Request{})
			p.expect("design.pen", design(replaced(t, compact, c.design...)))
		})
	}
}

func TestAnEditMovedWithinASourceIsNoStaleSave(t *testing.T) {
	const line = `<p className="text-sm">Ground to order</p>`
	newLine := strings.NewReplacer("ship1", "new01", "Delivered by Friday", "Ground to order").Replace(shipping)
	for name, c := range map[string]struct{ design, code []string }{
		"sorted classes": {by(`"gap":24`, `"gap":24,"cornerRadius":8`), by("gap-6 p-8 rounded-lg", "gap-6 rounded-lg p-8")},
		"a moved line":   {by(shipping, shipping+","+newLine), by("        "+line+"\n", "", "<small", line+"\n      <small")},
	} {
		t.Run(name, func(t *testing.T) {
			p, compact, _ := beans(t)
			p.save("design.pen", design(replaced(t, compact, c.design...)))
			if report := p.save(app, replaced(t, p.read(app), c.code...)); len(report.Notices) > 0 || report.Drift > 0 {
				t.Errorf("with a drift of %d, it says %s", report.Drift, told(report))
			}
		})
	}
}
