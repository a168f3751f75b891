package sync

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"pgregory.net/rapid"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/pen"
)

// stacks returns the test screen's design, and the files of a project for each stack that builds it.
func stacks(t testing.TB) (compact string, projects map[string]map[string]string) {
	archive, err := txtar.ParseFile(filepath.Join("testdata", "stacks.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	compact = strings.TrimSuffix(strings.TrimPrefix(string(archive.Files[0].Data), `{"version":"2.14",`), "}\n")
	projects = map[string]map[string]string{}
	for _, file := range archive.Files[1:] {
		stack, name, _ := strings.Cut(file.Name, "/")
		if projects[stack] == nil {
			projects[stack] = map[string]string{"design.pen": design(compact)}
		}
		projects[stack]["src/"+name] = string(file.Data)
	}
	return compact, projects
}

// portrait spells out what a design draws, without its ids and layer names.
func portrait(t tester, text string) string {
	document, err := pen.Open("design.pen", func(string) ([]byte, error) { return []byte(text), nil }, nil)
	if err != nil {
		t.Fatalf("%v", err)
	}
	var out strings.Builder
	for _, screen := range document.Screens() {
		for e := range screen.All() {
			out.WriteString(strings.Repeat(" ", len(e.Ancestors())))
			for _, property := range slices.Sorted(maps.Keys(e.Props)) {
				if e.Props[property] != element.Default(property) {
					fmt.Fprintf(&out, " %s=%s", property, e.Props[property].Text)
				}
			}
			out.WriteString("\n")
		}
	}
	return out.String()
}

// roundTrip carries a design edit to the code, and that code edit alone to the design of a second project.
func roundTrip(t tester, dir string, files map[string]string, edited string) {
	t.Helper()
	forth, back := newProject(t, filepath.Join(dir, "forth"), files), newProject(t, filepath.Join(dir, "back"), files)
	if first := forth.sync(Request{}); first.Drift > 0 {
		t.Fatalf("drift from the start: %+v", forth.sync(Request{Inspect: true}).Drifted)
	}
	back.sync(Request{})
	forth.write("design.pen", edited)
	report := forth.sync(Request{})
	if report.HasLeftovers() || report.Drift > 0 {
		t.Fatalf("to code, with a drift of %d: %s", report.Drift, reasons(report))
	}
	forth.expect("design.pen", edited)
	forth.expectSettled()
	diffs := ""
	for _, write := range report.Writes {
		back.write(write.Path, string(write.After))
		diffs += write.Diff()
	}
	said := reasons(back.sync(Request{}))
	if got, want := portrait(t, back.read("design.pen")), portrait(t, edited); got != want {
		t.Fatalf("%s%s%s", diffs, said, edit.Write{Path: "picture", Before: []byte(want), After: []byte(got)}.Diff())
	}
	back.expectSettled()

	// Both at once, as a pull brings them, leave nothing to do.
	both := newProject(t, filepath.Join(dir, "both"), files)
	both.sync(Request{})
	both.write("design.pen", edited)
	for _, write := range report.Writes {
		both.write(write.Path, string(write.After))
	}
	if pulled := both.sync(Request{}); len(pulled.Writes) > 0 || pulled.HasLeftovers() {
		t.Fatalf("with both edits: %s", reasons(pulled))
	}
}

const (
	title    = `{"type":"text","id":"titl1","name":"Title","fill":"#112233","content":"Fresh beans every week","fontSize":24,"fontWeight":"700"}`
	lead     = `{"type":"text","id":"lead1","name":"Lead","content":"Roasted on Monday","fontSize":14,"fontWeight":"normal"}`
	shipping = `{"type":"text","id":"ship1","name":"Shipping","content":"Delivered by Friday","fontSize":14,"fontWeight":"normal"}`
	terms    = `{"type":"text","id":"fine1","name":"Terms","content":"Cancel whenever you like","fontSize":12,"fontWeight":"normal"}`
)

func TestNodesBothWaysInEveryStack(t *testing.T) {
	compact, projects := stacks(t)
	newLine := strings.NewReplacer("ship1", "new01", "Delivered by Friday", "Ground to order").Replace(shipping)
	for name, edits := range map[string][]string{
		"text":                 by("Fresh beans every week", "Small batches, daily"),
		"text that bites":      by("Roasted on Monday", "<b> {a} {{b}} ${c} & `d` \\\"e\\\" 'f' $6.00"),
		"colour and fill":      by("#112233", "#445566", "#F5F5F4", "#ABCDEF"),
		"spacing":              by(`"gap":24`, `"gap":40`, `"padding":16`, `"padding":[16,20]`),
		"type and radius":      by(`"fontSize":24,"fontWeight":"700"`, `"fontSize":30,"fontWeight":"600"`, `"cornerRadius":8`, `"cornerRadius":12`),
		"delete":               by(",\n  "+terms, ""),
		"reorder":              by(lead, "@", shipping, lead, "@", shipping),
		"insert":               by(shipping, shipping+","+newLine),
		"insert two first":     by(lead, newLine+","+strings.NewReplacer("new01", "new02", "Ground to order", "Packed by hand").Replace(newLine)+","+lead),
		"insert a painted box": by(terms, terms+`,{"type":"frame","id":"rule1","width":96,"height":4,"fill":"#112233","layout":"vertical"}`),
		"insert a frame":       by(terms, terms+`,{"type":"frame","id":"card1","gap":12,"padding":8,"children":[`+newLine+`,{"type":"text","id":"new02","content":"Soon","fontSize":18,"fontWeight":"700"}]}`),
		"reorder and insert":   by(lead, "@", shipping, lead+","+newLine, "@", shipping),
		"move two":             by(title+",", "", ",\n  "+terms, "", shipping, shipping+","+title+","+terms),
		"move":                 by(",\n  "+terms, "", shipping, shipping+","+terms),
	} {
		for stack, files := range projects {
			t.Run(name+"/"+stack, func(t *testing.T) {
				t.Parallel()
				roundTrip(t, t.TempDir(), files, design(replaced(t, compact, edits...)))
			})
		}
	}
}

func TestDesignToCodeToDesignIsTheIdentity(t *testing.T) {
	compact, projects := stacks(t)
	root := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		dir, err := os.MkdirTemp(root, "")
		if err != nil {
			t.Fatal(err)
		}
		pixels := func(name string) string { return fmt.Sprint(rapid.IntRange(1, 90).Draw(t, name)) }
		edited := replaced(t, compact,
			"Cancel whenever you like", rapid.StringMatching(`[a-z<>{}&$'é中]{1,6}( [A-Za-z]{1,6}){0,3}`).Draw(t, "text"),
			"#112233", rapid.StringMatching(`#[0-9A-F]{6}`).Draw(t, "colour"),
			`"gap":24`, `"gap":`+pixels("gap"),
			`"padding":16`, `"padding":[`+pixels("top")+",16,"+pixels("bottom")+","+pixels("left")+"]",
			`"fontSize":24`, `"fontSize":`+pixels("size"))
		roundTrip(t, dir, projects[rapid.SampledFrom(slices.Sorted(maps.Keys(projects))).Draw(t, "stack")], design(edited))
	})
}

func TestEditsThatAreOnlyCodeLeaveTheDesignAlone(t *testing.T) {
	_, projects := stacks(t)
	const section = `<section className="flex flex-col gap-2 rounded-lg bg-[#f5f5f4] p-4">
        <p className="text-sm">Roasted on Monday</p>
        <p className="text-sm">Delivered by Friday</p>
      </section>`
	for name, edits := range map[string][]string{
		"a handler and a comment": by("<main ", "<main /* page */ onClick={() => track('tap')} "),
		"a condition":             by("<small", "{open && <small", "</small>", "</small>}"),
		"a conditional message":   by("</main>", "{error && <p>Something broke</p>}</main>"),
		"a constant":              by("Roasted on Monday", "{day}", "export", "const day = 'Roasted on Monday';\nexport"),
		"a run-time value":        by("Roasted on Monday", "{useDay()}"),
		"a run-time list":         by(`<p className="text-sm">Roasted on Monday</p>`, "", `<p className="text-sm">Delivered by Friday</p>`, `{useLines().map((l) => <p className="text-sm">{l}</p>)}`),
		"an extracted component":  by(section, "<Offer />", "export", "function Offer() {\n  return ("+section+");\n}\n\nexport"),
		"a package's component":   by(section, "<Offer />", "export", "import { Offer } from 'offers';\nexport"),
		"a wrapper":               by("<small", "<div><small", "</small>", "</small></div>"),
		"a run-time class":        by(`className="flex flex-col gap-2 rounded-lg bg-[#f5f5f4] p-4"`, "className={look(props)}"),
		"a prop nobody passes":    by("App()", "App({ isNew })", "<small", "{isNew && <small", "</small>", "</small>}"),
		"an emphasised word":      by("Fresh beans", "Fresh <em>beans</em>"),
		"a label being retyped":   by("Roasted on Monday", ""),
		"an empty tag":            by("</main>", "<div ref={sentinel} /></main>"),
		"an import not yet there": by(section, "<Offer />", "export", "import { Offer } from './Offer';\nexport"),
		"another tag":             by("<small", "<p", "</small>", "</p>"),
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, t.TempDir(), projects["react-tailwind4"])
			p.sync(Request{})
			p.replace("src/App.tsx", edits...)
			isVisible := name == "a conditional message"
			if report := p.sync(Request{}); report.Count(Ignored) > 0 != isVisible {
				t.Errorf("it says %q", reasons(report))
			}
			p.expect("design.pen", projects["react-tailwind4"]["design.pen"])
		})
	}
}
