package sync

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"s2c/internal/edit"
	"s2c/internal/link"
)

const (
	heroFile = "src/components/Hero.tsx"
	homeFile = "src/screens/Home.tsx"
	heroPin  = `{"version": 1, "links": [
  // checked in March
  {"mapping": "shop", "node": "GilET", "file": ".\\src\\components\\Hero.tsx", "line": 8, "text": "<p className=\"text-sm font-semibold text-primary\">"},
]}`
)

func inUTF16(text string) string {
	saved := []byte{0xFF, 0xFE}
	for _, r := range text {
		saved = append(saved, byte(r), byte(r>>8))
	}
	return string(saved)
}

// told returns all that a report says besides its changes.
func told(report *Report) string { return fmt.Sprint(report.Notices, report.Problems) }

func TestFilesAsWindowsSavesThem(t *testing.T) {
	p := shop(t)
	p.must(os.RemoveAll(filepath.Join(p.dir, ".s2c")))
	p.replace("design.pen", `"Pitch"`, `/* half an emoji */ "Pitch \ud83d"`, `"600"`, `"600",`)
	p.replace(homeFile, "../components/Hero", `..\\Components\\hero`)
	p.replace("src/main.tsx", "index.css", "Index.CSS")
	p.must(os.Rename(filepath.Join(p.dir, "src/index.css"), filepath.Join(p.dir, "src/INDEX.CSS")))
	for _, name := range []string{"design.pen", heroFile, "src/INDEX.CSS"} {
		p.write(name, edit.BOM+strings.ReplaceAll(p.read(name), "\n", "\r\n"))
	}
	p.write("s2c.config.json", inUTF16(p.read("s2c.config.json")))
	p.write(PinFile, inUTF16(heroPin))
	if report := p.sync(Request{}); report.Drift != 0 || told(report) != "[] []" {
		t.Fatalf("the first run finds %d disagreements and says %s", report.Drift, told(report))
	}
	p.replace("design.pen", "#B8481C", "#0F766E", "Slow mornings", "Fast mornings")
	p.replace(heroFile, "just landed", "just in")
	design, hero, sheet := p.read("design.pen"), p.read(heroFile), p.read("src/INDEX.CSS")
	p.sync(Request{})
	p.expect("design.pen", replaced(t, design, "just landed", "just in"))
	p.expect(heroFile, replaced(t, hero, "Slow mornings", "Fast mornings"))
	p.expect("src/INDEX.CSS", replaced(t, sheet, "#b8481c", "#0f766e"))
}

func TestPinningKeepsComments(t *testing.T) {
	p := newProject(t, t.TempDir(), map[string]string{PinFile: heroPin})
	p.must(p.engine().replacePin(Pin{Mapping: "shop", Pin: link.Pin{Node: "z", Forbid: true}}))
	if text := p.read(PinFile); !strings.Contains(text, "March") || !strings.Contains(text, `"z"`) {
		t.Errorf("the file became %s", text)
	}
	p.must(p.engine().replacePin(Pin{Mapping: "shop", Pin: link.Pin{Node: "z"}}))
	p.expect(PinFile, heroPin)

	p.replace(PinFile, `"node"`, `"Node"`)
	if _, _, err := p.engine().loadPins(); !strings.Contains(fmt.Sprint(err), `s2c.links.json:3: unknown key "Node"`) {
		t.Errorf("got %v", err)
	}
}

func TestASourceThatWasNeverReadableIsNamed(t *testing.T) {
	p := newProject(t, t.TempDir(), map[string]string{
		"design.pen": design(variables(color("a", "#111111"))), "src/a.css": inUTF16(":root { --a: #111111 }"),
		"src/b.css": ":root { --b: red", "src/c.tsx": "// caf\xe9", "src/d.json": strings.Repeat(" ", edit.LargestSource+1), "src/e.png": "\x00",
	})
	expectNamed := func(report *Report) {
		t.Helper()
		for _, want := range []string{"a.css: is not UTF-8", "b.css:1: this block is never closed", "c.tsx: is not UTF-8", "d.json: is larger than the limit of 8 MB"} {
			if !strings.Contains(told(report), want) || len(report.Notices) != 4 {
				t.Errorf("no %q in %s", want, told(report))
			}
		}
	}
	expectNamed(p.sync(Request{}))
	if report := p.sync(Request{}); told(report) != "[] []" {
		t.Errorf("with nothing to do, it says %s", told(report))
	}
	p.replace("design.pen", "#111111", "#222222")
	expectNamed(p.sync(Request{}))
}
