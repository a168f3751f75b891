package sync

import (
	"strings"
	"testing"
)

func TestAGapOfMarginsOutlastsItsChildrenBeingRegrouped(t *testing.T) {
	const first = `<p className="mb-2 text-sm">Roasted on Monday</p>`
	for name, edited := range map[string]string{"wrapped": "<div>" + first + "</div>", "deleted": ""} {
		t.Run(name, func(t *testing.T) {
			compact, projects := stacks(t)
			p := newProject(t, t.TempDir(), projects["react-tailwind4"])
			p.replace(app, "gap-2 ", "", `"text-sm">Roasted`, `"mb-2 text-sm">Roasted`)
			p.sync(Request{})
			p.replace(app, first, edited)
			if p.sync(Request{}); edited == "" {
				compact = replaced(t, compact, lead+",", "")
			}
			p.expect("design.pen", design(compact))
		})
	}
}

func TestABoxThatIsGivenAnotherChildIsNotDeleted(t *testing.T) {
	compact, projects := stacks(t)
	files := projects["react-tailwind4"]
	dot := func(id string) string {
		return `{"type":"frame","id":"` + id + `","width":8,"height":8,"fill":"#112233"}`
	}
	const dotTag, title = `<i className="size-2 bg-[#112233]" />`, `<h1 className="text-2xl font-bold text-[#112233]">Fresh beans every week</h1>`
	files["design.pen"] = design(replaced(t, compact, `{"type":"frame","id":"offr1"`,
		`{"type":"frame","id":"dots1","gap":8,"children":[`+dot("dot01")+","+dot("dot02")+`]},{"type":"frame","id":"offr1"`))
	files[app] = replaced(t, files[app], "<section", `<div className="flex gap-2">`+dotTag+dotTag+"</div><section")
	p := newProject(t, t.TempDir(), files)
	p.sync(Request{})
	p.replace(app, title, "", dotTag+"</div>", dotTag+title+"</div>", "<section", "<hr /><section")
	if report := p.sync(Request{}); !strings.Contains(p.read("design.pen"), "dots1") {
		t.Errorf("it was deleted: %s", reasons(report))
	}
}
