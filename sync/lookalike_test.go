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
