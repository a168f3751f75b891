package sync

import (
	"context"
	"strings"
	"testing"
)

const app = "src/App.tsx"

func beans(t *testing.T) (p *project, compact string, files map[string]string) {
	compact, projects := stacks(t)
	p = newProject(t, t.TempDir(), projects["react-tailwind4"])
	p.sync(Request{})
	return p, compact, projects["react-tailwind4"]
}

// save writes a file and syncs, and fails if anything is left.
func (p *project) save(name, text string) *Report {
	p.t.Helper()
	p.write(name, text)
	report := p.sync(Request{})
	if report.HasLeftovers() {
		p.t.Fatalf("%s", reasons(report))
	}
	return report
}

func TestGoingBackInTheDesignRestoresTheCodesBytes(t *testing.T) {
	p, compact, files := beans(t)
	spelt := replaced(t, files[app], "gap-6", "gap-[24px]")
	p.save(app, spelt)
	wider := replaced(t, compact, `"gap":24`, `"gap":40`)
	p.save("design.pen", design(wider))
	afterOne := p.read(app)
	p.save("design.pen", design(replaced(t, wider, ",\n  "+terms, "")))
	afterTwo := p.read(app)

	report := p.save("design.pen", files["design.pen"])
	if p.expect(app, spelt); report.Count(Applied) != 2 || report.Drift > 0 {
		t.Errorf("with a drift of %d, it says %s", report.Drift, reasons(report))
	}
	p.save("design.pen", design(replaced(t, wider, ",\n  "+terms, "")))
	p.expect(app, afterTwo)
	p.save("design.pen", design(wider))
	p.expect(app, afterOne)
	p.expectSettled()
}

func TestGoingBackInTheCodeRestoresTheDesignsBytes(t *testing.T) {
	p, _, files := beans(t)
	const line = `<p className="text-sm">Roasted on Monday</p>`
	p.write(app, replaced(t, files[app], line, line+line+"<small>Ask us</small>", "<section", line+"<section"))
	if report := p.sync(Request{}); written(report) != "design.pen" {
		t.Fatalf("it says %s", reasons(report))
	}
	p.write("src/api.ts", "export const retries = 2;\n")
	p.sync(Request{})
	p.save(app, files[app])
	p.expect("design.pen", files["design.pen"])
	p.expectSettled()
}

func TestGoingBackDropsWhatWasRefused(t *testing.T) {
	p, compact, files := beans(t)
	p.write("design.pen", design(replaced(t, compact, `"gap":24`, `"gap":40`, terms, terms+`,{"type":"path","id":"path1","width":9,"height":9,"geometry":"M0 0L9 9"}`)))
	if report := p.sync(Request{}); report.Count(Pending) != 1 || report.Count(Applied) != 1 {
		t.Fatalf("it says %s", reasons(report))
	}
	if report := p.save("design.pen", files["design.pen"]); report.Count(Applied) != 1 {
		t.Errorf("it says %s", reasons(report))
	}
	p.expect(app, files[app])
}

func TestGoingBackKeepsWhatTheOtherSideDidMeanwhile(t *testing.T) {
	for name, isSynced := range map[string]bool{"synced": true, "in the same pass": false} {
		t.Run(name, func(t *testing.T) {
			p, compact, files := beans(t)
			p.save("design.pen", design(replaced(t, compact, `"gap":24`, `"gap":40`)))
			if p.replace(app, "<main ", "<main onClick={track} "); isSynced {
				p.sync(Request{})
			}
			p.save("design.pen", files["design.pen"])
			p.expect(app, replaced(t, files[app], "<main ", "<main onClick={track} "))
		})
	}
}

func TestGoingBackOverDriftThatWasOverwrittenIsAChange(t *testing.T) {
	compact, projects := stacks(t)
	files := projects["react-tailwind4"]
	p := newProject(t, t.TempDir(), files)
	p.replace(app, "gap-6", "gap-3")
	p.sync(Request{})
	p.save("design.pen", design(replaced(t, compact, `"gap":24`, `"gap":40`)))
	p.save("design.pen", files["design.pen"])
	p.expect(app, files[app])
}

func TestGoingBackLeavesWhatWasPendingBefore(t *testing.T) {
	p, compact, files := beans(t)
	waiting := replaced(t, compact, `"gap":24`, `"gap":40`)
	p.write("design.pen", design(waiting))
	p.sync(Request{Direction: "code-to-pen"})
	p.save("design.pen", design(replaced(t, waiting, "Fresh beans", "Old beans")))
	p.save("design.pen", design(waiting))
	p.expect(app, strings.Replace(files[app], "gap-6", "gap-10", 1))
}

func TestGoingBackFromWhatTheOtherSideSaidAlreadyIsAChange(t *testing.T) {
	compact, projects := stacks(t)
	files := projects["react-tailwind4"]
	wider := map[string]string{"design.pen": design(replaced(t, compact, `"gap":24`, `"gap":40`)), app: replaced(t, files[app], "gap-6", "gap-10")}
	for saved, other := range map[string]string{"design.pen": app, app: "design.pen"} {
		for name, alongside := range map[string][]string{"alone": nil, "with another edit": by("every week", "daily")} {
			t.Run(saved+"/"+name, func(t *testing.T) {
				p, _, _ := beans(t)
				p.save(saved, wider[saved])
				_, err := p.engine().Undo(context.Background(), "")
				p.must(err)
				p.save(saved, replaced(t, files[saved], alongside...))
				p.save(saved, wider[saved])
				p.expect(other, wider[other])
			})
		}
	}
}

func TestGoingBackShowsWhatWasEditedWhileItWasNotShown(t *testing.T) {
	compact, projects := stacks(t)
	files := projects["react-modules"]
	p := newProject(t, t.TempDir(), files)
	p.sync(Request{})
	p.save("src/App.jsx", replaced(t, files["src/App.jsx"], "styles.terms", "styles.line"))
	p.save("src/App.module.css", replaced(t, files["src/App.module.css"], "12px", "11px"))
	p.save("src/App.jsx", files["src/App.jsx"])
	p.expect("design.pen", design(replaced(t, compact, `"fontSize":12`, `"fontSize":11`)))
}

func TestWhatCameBackCanBeDuplicated(t *testing.T) {
	p, compact, files := beans(t)
	p.save("design.pen", design(replaced(t, compact, ",\n  "+terms, "")))
	p.save("design.pen", files["design.pen"])
	p.save("design.pen", design(replaced(t, compact, terms, terms+","+replaced(t, terms, "fine1", "fine2"))))
	const line = `      <small className="text-xs">Cancel whenever you like</small>` + "\n"
	p.expect(app, replaced(t, files[app], line, line+line))
}
