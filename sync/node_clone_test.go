package sync

import (
	"strings"
	"testing"
)

func TestANewLinkDoesNotLeadWhereItsNeighbourDoes(t *testing.T) {
	compact, projects := stacks(t)
	p := newProject(t, t.TempDir(), projects["react-tailwind4"])
	const about = `<a className="text-sm" href="/about">Delivered by Friday</a>`
	p.replace("src/App.tsx", `<p className="text-sm">Delivered by Friday</p>`, about)
	p.sync(Request{})
	code := p.read("src/App.tsx")
	p.write("design.pen", design(replaced(t, compact, shipping, shipping+","+replaced(t, shipping, "ship1", "new01", "Delivered by Friday", "Blog"))))
	if said := reasons(p.sync(Request{})); said != "applied: set its href in src/App.tsx by hand\n" {
		t.Errorf("it says %s", said)
	}
	p.expect("src/App.tsx", replaced(t, code, about, about+"\n        "+`<a className="text-sm" href="#">Blog</a>`))
}

func TestACopiedLayerIsNamedForItself(t *testing.T) {
	for names, want := range map[string]string{"Lead,Shipping": "Ground to order", "Line,Line": "Line", "Lead,Row: Delivered by Friday": "Row: Ground to order"} {
		_, projects := stacks(t)
		p := newProject(t, t.TempDir(), projects["react-tailwind4"])
		first, second, _ := strings.Cut(names, ",")
		p.replace("design.pen", `"Lead"`, `"`+first+`"`, `"Shipping"`, `"`+second+`"`)
		p.sync(Request{})
		p.replace("src/App.tsx", "Friday</p>", `Friday</p><p className="text-sm">Ground to order</p>`)
		p.sync(Request{})
		if got := p.design().Element("offr1").Children[2].Name; got != want {
			t.Errorf("beside %s it is named %q", names, got)
		}
	}
}
