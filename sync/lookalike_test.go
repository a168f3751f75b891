package sync

import (
	"strings"
	"testing"
)

func TestAScreenThatOnlyLooksLikeAPageDoesNotEditIt(t *testing.T) {
	compact, projects := stacks(t)
	built := strings.TrimSuffix(strings.TrimPrefix(strings.Replace(compact, "Home", "Coffee", 1), `"children":[`), "]")
	unbuilt := replaced(t, strings.ReplaceAll(built, `1","name"`, `2","name"`), "Coffee", "Tea", "Fresh beans every week", "Loose leaves", "Cancel whenever you like", "No minimum order")
	for name, c := range map[string]struct{ file, screens, wantToSay string }{
		"drawn alone":                {"src/pages/coffee.tsx", unbuilt, "not certain"},
		"beside the app's only page": {"src/App.tsx", built + "," + unbuilt, "also draws Coffee"},
	} {
		t.Run(name, func(t *testing.T) {
			code := replaced(t, projects["react-tailwind4"]["src/App.tsx"], "App()", "Coffee()")
			p := newProject(t, t.TempDir(), map[string]string{"design.pen": design(`"children":[` + c.screens + "]"), c.file: code, "package.json": `{"dependencies":{"tailwindcss":"4"}}`})
			p.sync(Request{})
			p.replace("design.pen", "Loose leaves", "Whole leaves")
			if said := reasons(p.sync(Request{})); !strings.Contains(said, c.wantToSay) {
				t.Errorf("want %q, got %s", c.wantToSay, said)
			}
			p.expect(c.file, code)
		})
	}
}

func TestACardThatSharesAFewLabelsWithAPageDoesNotEditThem(t *testing.T) {
	compact, projects := stacks(t)
	files := projects["react-tailwind4"]
	card := `{"type":"frame","id":"card2","name":"Social / Home","width":1200,"theme":{"mode":"dark"},"children":[` + strings.ReplaceAll(title+","+lead+","+terms, `1","name"`, `2","name"`)
	for _, id := range []string{"a", "b", "c", "d", "e", "f"} {
		card += `,{"type":"ellipse","id":"dot` + id + `","width":4,"height":4}`
	}
	screens := strings.TrimSuffix(compact, "]") + ","
	files["design.pen"] = design(screens + card + "]}]")
	p := newProject(t, t.TempDir(), files)
	p.sync(Request{})
	p.write("design.pen", design(screens+replaced(t, card, "Cancel whenever you like", "Cancel any time")+"]}]"))
	if said := reasons(p.sync(Request{})); !strings.Contains(said, "also draws Home") {
		t.Errorf("it says %s", said)
	}
	p.expect(app, files[app])
}
