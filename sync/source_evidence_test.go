package sync

import "testing"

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
