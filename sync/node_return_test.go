package sync

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"s2c/internal/config"
)

// reactScreen returns the test screen, synced, with a link in it that only the code knows of.
func reactScreen(t *testing.T) (p *project, compact, code string) {
	compact, projects := stacks(t)
	p = newProject(t, t.TempDir(), projects["react-tailwind4"])
	p.replace("src/App.tsx", "<small ", "<small onClick={cancel} ")
	p.sync(Request{})
	return p, compact, p.read("src/App.tsx")
}

func TestDesignEditsThatMustNotTouchTheCode(t *testing.T) {
	const frame = `{"type":"frame","id":"wrap1","layout":"vertical","children":[`
	for name, c := range map[string]struct {
		edits     []string
		wantToSay string
	}{
		"a frame put around old layers": {by(lead, frame+lead+"]}"), "pending: it is put around Lead"},
		"the same node under a new id":  {by("fine1", "fine2"), "ignored: both sides"},
		"a frame that is still empty":   {by(terms, terms+","+frame+"]}"), "pending: it is still empty"},
		"a drawing":                     {by(terms, terms+`,{"type":"path","id":"path1","geometry":"M0 0"}`), "pending: vector path1 is a drawing"},
		"the artboard's size":           {by("1280", "1440"), "ignored: it only sets how"},
	} {
		t.Run(name, func(t *testing.T) {
			p, compact, code := reactScreen(t)
			p.write("design.pen", design(replaced(t, compact, c.edits...)))
			if said := reasons(p.sync(Request{})); !strings.Contains(said, c.wantToSay) {
				t.Errorf("want %q, got\n%s", c.wantToSay, said)
			}
			p.expectSettled()
			p.expect("src/App.tsx", code)
			if p.sync(Request{Dismiss: true}); p.sync(Request{}).HasLeftovers() {
				t.Error("it could not be dismissed")
			}
		})
	}
}

func TestADeletionTakenBackRestoresTheCode(t *testing.T) {
	p, compact, code := reactScreen(t)
	p.write("design.pen", design(replaced(t, compact, ",\n  "+terms, "")))
	if p.sync(Request{}); strings.Contains(p.read("src/App.tsx"), "cancel") {
		t.Fatal("it was not deleted")
	}
	p.write("design.pen", design(replaced(t, compact, "Fresh beans", "Old beans")))
	p.sync(Request{})
	p.expect("src/App.tsx", replaced(t, code, "Fresh beans", "Old beans"))
}

func TestADeletionTakenBackRestoresTheDesign(t *testing.T) {
	p, compact, code := reactScreen(t)
	p.replace("src/App.tsx", `<p className="text-sm">Roasted on Monday</p>`, "")
	if p.sync(Request{}); strings.Contains(p.read("design.pen"), "lead1") {
		t.Fatal("it was not deleted")
	}
	p.write("src/App.tsx", code+"// Monday is back\n")
	p.sync(Request{})
	p.expect("design.pen", design(compact))
}

func TestANewNodeDoesNotTakeTheIDOfADeletedOne(t *testing.T) {
	p, _, _ := reactScreen(t)
	const last, first, second = "Friday</p>", `<p className="text-sm">Ground to order</p>`, `<p className="text-sm">Packed by hand</p>`
	without := p.read("design.pen")
	p.replace("src/App.tsx", last, last+first)
	p.sync(Request{})
	p.write("design.pen", without) // a stale save
	p.sync(Request{})
	p.replace("src/App.tsx", last, last+second)
	p.sync(Request{})
	p.sync(Request{Direction: config.CodeToPen})
	if drawn := p.read("design.pen"); !strings.Contains(drawn, "Ground to order") || !strings.Contains(drawn, "Packed by hand") {
		t.Errorf("one of the two is lost:\n%s", drawn)
	}
}

func TestAFileBeingSavedHoldsNoDeletionInAnother(t *testing.T) {
	p, _, _ := reactScreen(t)
	p.write("src/other.ts", "export const other = 1;\n")
	p.sync(Request{})
	p.write("src/other.ts", "")
	p.replace("src/App.tsx", `<p className="text-sm">Roasted on Monday</p>`, "")
	if report := p.sync(Request{patient: true}); strings.Contains(p.read("design.pen"), "lead1") {
		t.Errorf("it was not deleted: %s", reasons(report))
	}
}

func TestAPendingDeletionOutlastsAnElementInItsPlace(t *testing.T) {
	p, _, _ := reactScreen(t)
	const first = `<p className="text-sm">Delivered`
	p.replace("src/App.tsx", `<p className="text-sm">Roasted on Monday</p>`, "")
	p.sync(Request{Direction: config.PenToCode})
	p.replace("src/App.tsx", first, `<p className="text-sm">Picked by hand</p>`+first)
	p.sync(Request{})
	if drawn := p.read("design.pen"); strings.Contains(drawn, "Roasted") || !strings.Contains(drawn, "Picked by hand") {
		t.Errorf("the design does not say what the code does:\n%s", drawn)
	}
}

func TestDeletingTheCodeTooEndsTheConflictOverAStaleSave(t *testing.T) {
	p, _, code := reactScreen(t)
	without := p.read("design.pen")
	p.replace("src/App.tsx", "Friday</p>", `Friday</p><p className="text-sm">Ground to order</p>`)
	p.sync(Request{})
	p.write("design.pen", without)
	p.sync(Request{})
	if p.replace("src/App.tsx", "Ground to order", "Packed by hand"); p.sync(Request{}).Count(InConflict) != 1 {
		t.Error("rewording it ended the conflict")
	}
	p.write("src/App.tsx", code)
	p.sync(Request{Direction: config.CodeToPen})
	p.expect("design.pen", without)
	p.expectSettled()
}

func TestALabelKeepsItsNodeAsItsNeighbourGoesAndItsTokenChanges(t *testing.T) {
	p, _, _ := reactScreen(t)
	p.write("src/index.css", p.read("src/index.css")+"@theme {\n  --color-ink: #111111;\n}\n")
	p.replace("src/App.tsx", `"text-sm">Delivered`, `"text-sm text-ink">Delivered`, "</section>", "<p>Ground to order</p></section>")
	p.sync(Request{})
	p.replace("src/index.css", "#111111", "#222222")
	p.replace("src/App.tsx", "Delivered by Friday", "Picked with care", "<p>Ground to order</p>", "")
	if report := p.sync(Request{}); !strings.Contains(p.read("design.pen"), "ship1") {
		t.Errorf("it was drawn anew: %s", reasons(report))
	}
}

func TestARetypedLabelKeepsItsNode(t *testing.T) {
	p, compact, _ := reactScreen(t)
	p.replace("src/App.tsx", "Roasted on Monday", "")
	p.sync(Request{})
	p.replace("src/App.tsx", `"text-sm"><`, `"text-sm">Picked by hand<`)
	p.sync(Request{})
	p.expect("design.pen", design(replaced(t, compact, "Roasted on Monday", "Picked by hand")))
}

func TestACopyOfAScreenDoesNotRewriteThePage(t *testing.T) {
	p, compact, code := reactScreen(t)
	screen := strings.TrimSuffix(strings.TrimPrefix(compact, `"children":[`), "]")
	sketch := strings.ReplaceAll(screen, `1","name"`, `2","name"`)
	p.write("design.pen", design(`"children":[`+screen+","+sketch+"]"))
	p.sync(Request{})
	p.write("design.pen", design(`"children":[`+screen+","+replaced(t, sketch, "Fresh beans", "Wild ideas", `"gap":24`, `"gap":4`)+"]"))
	if report := p.sync(Request{}); report.Count(Pending) != 2 {
		t.Error(reasons(report))
	}
	p.write("design.pen", design(compact))
	p.sync(Request{Approve: true})
	p.expect("src/App.tsx", code)
}

func TestTwoInsertionsInOnePlaceWaitForAPerson(t *testing.T) {
	p, compact, _ := reactScreen(t)
	p.write("design.pen", design(replaced(t, compact, shipping, shipping+","+strings.NewReplacer("ship1", "new01", "Delivered by Friday", "Free over forty").Replace(shipping))))
	p.replace("src/App.tsx", "</section>", "  <p className=\"text-sm\">Conditions apply</p>\n      </section>")
	if report := p.sync(Request{}); report.Count(Pending) != 2 || len(report.Writes) > 0 {
		t.Fatal(reasons(report))
	}
	p.replace("src/App.tsx", "Conditions apply", "Free over forty")
	p.sync(Request{})
	if report := p.sync(Request{}); report.HasLeftovers() || strings.Count(p.read("design.pen")+p.read("src/App.tsx"), "Free over forty") != 2 {
		t.Fatal(reasons(report))
	}
}

func TestAConflictCanBeSettledByHand(t *testing.T) {
	p, _, _ := reactScreen(t)
	p.replace("design.pen", "Roasted on Monday", "Roasted on Sunday")
	p.replace("src/App.tsx", "Roasted on Monday", "Roasted on Tuesday")
	if report := p.sync(Request{}); len(report.Conflicts) != 1 {
		t.Fatal(reasons(report))
	}
	p.replace("src/App.tsx", "Tuesday", "Sunday")
	if report := p.sync(Request{}); report.HasLeftovers() || len(report.Writes) > 0 {
		t.Fatal(reasons(report))
	}
}

func TestAFolderRenamedInTwoStepsChangesNothing(t *testing.T) {
	p := shop(t)
	before := p.read("design.pen")
	p.must(os.Rename(filepath.Join(p.dir, "src", "components"), filepath.Join(p.dir, "src", "ui")))
	for _, screen := range []string{"src/screens/Home.tsx", "src/screens/Checkout.tsx"} {
		if report := p.sync(Request{}); len(report.Problems) != 1 {
			t.Fatalf("got %+v", report)
		}
		p.write(screen, strings.ReplaceAll(p.read(screen), "../components/", "../ui/"))
	}
	if report := p.sync(Request{}); report.HasLeftovers() {
		t.Fatalf("got %+v", report)
	}
	p.expect("design.pen", before)
}

func TestASplitSentenceStaysOneText(t *testing.T) {
	p, compact, _ := reactScreen(t)
	p.replace("src/App.tsx", "Fresh beans", "Fresh <em>beans</em>")
	p.sync(Request{})
	p.replace("src/App.tsx", "every week", "every day")
	p.sync(Request{})
	p.expect("design.pen", design(replaced(t, compact, "every week", "every day")))
}

func TestDeletingOneOfIdenticalNeighbours(t *testing.T) {
	compact, projects := stacks(t)
	rule := func(id string) string {
		return `{"type":"frame","id":"` + id + `","height":1,"fill":"#112233","layout":"vertical"},`
	}
	const markup = `<div className="h-px bg-[#112233]" />` + "\n      "
	files := projects["react-tailwind4"]
	files["src/App.tsx"] = replaced(t, files["src/App.tsx"], "<section", markup+"<section", "<small", markup+"<small")
	compact = replaced(t, compact, `{"type":"frame","id":"offr1"`, rule("rule1")+`{"type":"frame","id":"offr1"`, terms, rule("rule2")+terms)
	files["design.pen"] = design(compact)
	for _, id := range []string{"rule1", "rule2"} {
		roundTrip(t, t.TempDir(), files, design(replaced(t, compact, rule(id), "")))
	}
}

func TestMarkupThatComesBackRestoresNodesThatSayOtherWords(t *testing.T) {
	compact, projects := stacks(t)
	files := projects["react-tailwind4"]
	files["design.pen"] = design(replaced(t, compact, "Roasted on Monday", "Roasted on Mondays, by hand"))
	p := newProject(t, t.TempDir(), files)
	p.sync(Request{})
	p.write(app, regexp.MustCompile(`(?s)<section.*</section>`).ReplaceAllString(files[app], ""))
	if p.sync(Request{}); strings.Contains(p.read("design.pen"), "offr1") {
		t.Fatal("it was not deleted")
	}
	p.save(app, files[app]+"// the offer is back\n")
	p.expect("design.pen", files["design.pen"])
}

func TestAnImageThatComesBackIsRestored(t *testing.T) {
	compact, projects := stacks(t)
	files := projects["react-tailwind4"]
	const image = `<img src="/beans.png" className="size-12 rounded-lg" />`
	files[app] = replaced(t, files[app], "<small", image+"<small")
	files["design.pen"] = design(replaced(t, compact, terms,
		`{"type":"frame","id":"phot1","width":48,"height":48,"cornerRadius":8,"fill":{"type":"image","url":"beans.png"}},`+terms))
	p := newProject(t, t.TempDir(), files)
	p.sync(Request{})
	if p.save(app, replaced(t, files[app], image, "")); strings.Contains(p.read("design.pen"), "phot1") {
		t.Fatal("it was not deleted")
	}
	p.save(app, files[app]+"// the photo is back\n")
	p.expect("design.pen", files["design.pen"])
}

func TestANodeAddedBeforeOneThatIsPendingStaysBeforeIt(t *testing.T) {
	p, compact, code := reactScreen(t)
	first := replaced(t, shipping, "ship1", "new01", "Delivered by Friday", "Ground to order")
	second := replaced(t, shipping, "ship1", "new02", "Delivered by Friday", "Packed in paper")
	p.write("design.pen", design(replaced(t, compact, shipping, shipping+","+second)))
	p.sync(Request{Direction: "code-to-pen"})
	p.save("design.pen", design(replaced(t, compact, shipping, shipping+","+first+","+second)))
	const next = "</p>\n        <p className=\"text-sm\">"
	p.expect(app, replaced(t, code, "Friday", "Friday"+next+"Ground to order"+next+"Packed in paper"))
}

func TestMarkupAddedAfterARefilledBoxIsDrawnAfterIt(t *testing.T) {
	p, _, code := reactScreen(t)
	p.save(app, replaced(t, code, "on Monday", "in Oslo", "</section>", `<p className="text-sm">Ground to order</p></section><p className="text-sm">Ask us</p>`))
	if drifted := p.sync(Request{Inspect: true}).Drifted; len(drifted) > 0 {
		t.Errorf("%+v", drifted)
	}
}

func TestMarkupAddedAroundSomeThatIsPendingKeepsItsOrder(t *testing.T) {
	p, _, code := reactScreen(t)
	lines := func(words ...string) string {
		const next = `</p><p className="text-sm">`
		return replaced(t, code, "Friday", "Friday"+next+strings.Join(words, next))
	}
	p.write(app, lines("Packed in paper"))
	p.sync(Request{Direction: "pen-to-code"})
	p.save(app, lines("Ground to order", "Ask us", "Packed in paper", "No minimum"))
	if drifted := p.sync(Request{Inspect: true}).Drifted; len(drifted) > 0 {
		t.Errorf("%+v", drifted)
	}
}

func TestADeletionThatWaitedSparesWhatHasTakenItsPlace(t *testing.T) {
	p, compact, _ := reactScreen(t)
	const reworded, next = `<p className="text-sm">Roasted on Tuesday</p>`, `<p className="text-sm">Delivered`
	p.write("design.pen", design(replaced(t, compact, lead+",", "")))
	p.replace(app, "Monday", "Tuesday")
	if report := p.sync(Request{}); len(report.Conflicts) != 1 {
		t.Fatal(reasons(report))
	}
	p.replace(app, reworded, "")
	p.sync(Request{})
	p.replace(app, next, `<p className="text-sm">Roasted on Sunday</p>`+next)
	p.sync(Request{})
	code, drawn := p.read(app), p.read("design.pen")
	if report := p.sync(Request{Direction: config.PenToCode}); report.HasLeftovers() || !strings.Contains(drawn, "Sunday") {
		t.Error(reasons(report))
	}
	p.expect(app, code)
	p.expect("design.pen", drawn)
}
