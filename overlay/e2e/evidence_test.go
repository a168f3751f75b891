package e2e

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"s2c/internal/claude/claudetest"
)

// exits runs s2c, wants an exit code and some texts in its output, and returns that.
func (p *Project) exits(t *testing.T, code int, command string, texts ...string) string {
	t.Helper()
	cmd := exec.Command(p.s2c(), strings.Fields(command)...)
	cmd.Dir, cmd.Env = p.Dir, p.Env
	output, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != code {
		t.Fatalf("s2c %s: exit code %d, want %d:\n%s", command, cmd.ProcessState.ExitCode(), code, output)
	}
	for _, text := range texts {
		if !strings.Contains(string(output), text) {
			t.Fatalf("s2c %s does not say %q:\n%s", command, text, output)
		}
	}
	return string(output)
}

// withEvidence returns the React app, committed, with a real Vite build as its check and a scripted model.
func withEvidence(t *testing.T) (*Project, *claudetest.API) {
	p := Copy(t, React)
	api, env := claudetest.Start(t)
	p.Env = append(env, p.Env[0]) // its PATH has Node and the browser
	p.Replace("package.json", `"type": "module",`, `"type": "module", "scripts": {"build": "vite build"},`)
	p.run(p.Env, "git", "init", "-q")
	p.run(p.Env, "git", "add", "-A")
	p.run(p.Env, "git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-qm", "Start")
	return p, api
}

// portray saves a screenshot of a page as an image.
func (p *Project) portray(t *testing.T, address, file string) {
	tab := NewTab(t)
	tab.Open(address)
	tab.Text("h1")
	tab.Frame()
	image, err := run(tab, chromedp.CaptureScreenshot())
	must(t, err)
	p.Write(file, string(image))
}

func writing(file, text string) []claudetest.Reply {
	return []claudetest.Reply{
		claudetest.Tool("Read", fmt.Sprintf(`{"file_path":%q}`, file)),
		claudetest.Tool("Write", fmt.Sprintf(`{"file_path":%q,"content":%q}`, file, text)),
		claudetest.Prose("Done.\nImage 1: /about"),
	}
}

func TestRunTurnsAnImageIntoCheckedCode(t *testing.T) {
	const about = "src/pages/About.tsx"
	p, api := withEvidence(t)
	before := p.Read(about)
	wanted := strings.Replace(before, "    </main>", `      <a href="/" className="w-40 rounded-lg bg-primary p-3 text-card">See the trails</a>`+"\n    </main>", 1)
	miss := strings.Replace(wanted, "bg-primary", "bg-accent", 1)
	p.Write(about, wanted)
	server := p.StartDevServer()
	p.portray(t, server.Origin+"/about", "about.png")
	p.Write(about, before)

	// With no browser, nothing is spent. A waiver is on the record.
	env := p.Env
	p.Env = append(p.Env, "S2C_BROWSER=off")
	p.exits(t, 1, "run about.png", "blocked")
	if len(api.Requests()) > 0 {
		t.Fatal("the model was asked, though nothing could be compared")
	}
	api.Script(writing(about, miss)...)
	p.exits(t, 0, "run about.png --no-visual", "waived by --no-visual", "ready")
	p.Env = env

	// A build that stays broken blocks; a picture that stays off is for a person to judge.
	broken := `import { Gone } from "gone-for-good";` + "\n" + strings.Replace(before, "</main>", "<Gone /></main>", 1)
	p.Replace("package.json", `"react":`, `"gone-for-good": "1.0.0", "react":`)
	api.Script(append(writing(about, broken), claudetest.Prose("I cannot."))...)
	p.exits(t, 1, "run about.png", "failed  build", "blocked")
	p.exits(t, 2, "apply r-0003", "not held")
	api.Script(append(writing(about, miss), claudetest.Prose("It looks right to me."))...)
	p.exits(t, 3, "run about.png", "failed  picture", "manual-review")

	api.Script(append(writing(about, miss), writing(about, wanted)...)...)
	p.exits(t, 0, "run about.png -p below-the-text", "passed  build", "passed  picture", "Verdict: ready", "s2c apply r-0005")
	repair := api.Requests()[len(api.Requests())-1]
	if images := strings.Count(string(repair.Body), `"media_type"`); images != 3 || !strings.Contains(repair.Text, "below-the-text") {
		t.Errorf("the repair had %d images, and was asked:\n%s", images, repair.Text)
	}
	p.exits(t, 0, "undo r-0002")
	p.exits(t, 0, "undo r-0004")
	p.exits(t, 0, "apply -n r-0005", `+      <a href="/"`)
	if p.Read(about) != before {
		t.Fatal("something was written before apply")
	}
	p.Write(about, "// Edited since.\n"+before)
	p.exits(t, 1, "apply r-0005", "conflict: "+about)
	p.Write(about, before)
	p.exits(t, 0, "apply r-0005")
	if p.Read(about) != wanted || !strings.Contains(p.Read("design.pen"), "See the trails") {
		t.Errorf("the page or the design lacks the link:\n%s", p.Read(about))
	}
	p.exits(t, 0, "verify --image about.png --route /about --url "+server.Origin, "passed  picture")
}

func TestVerifyFindsWhatOnlyABrowserCan(t *testing.T) {
	p, api := withEvidence(t)
	// The class still says 32 px, but a rule that reading cannot weigh overrides it.
	sheet := p.Read("src/index.css")
	p.Write("src/index.css", sheet+"\nmain:has(dialog) > :not(ul):nth-child(1) { padding: 5px }\n")
	p.exits(t, 3, "verify", "skipped lint", "passed  build", "failed  design", "src/pages/Home.tsx:13: Home › Hero: padding-top is 5px, not 32px")
	p.Write("src/index.css", sheet)

	home := "// The first page.\n" + p.Read(homeFile)
	p.Replace(homeFile, "  return (", "  console.error('no map');\n  return (")
	api.Script(writing(homeFile, home)...)
	p.exits(t, 0, "verify --repair", "passed  design", "Verdict: ready", "The model cost")
	if p.Read(homeFile) != home || !strings.Contains(api.Requests()[0].Text, "/: console error: no map") {
		t.Errorf("it was not repaired, or not told why:\n%s", api.Requests()[0].Text)
	}
}

func TestSyncRepairsAnEditThatDoesNotShow(t *testing.T) {
	p, api := withEvidence(t)
	p.Write("src/index.css", p.Read("src/index.css")+"\nbutton > span:only-child { font-size: 11px }\n")
	p.exits(t, 0, "sync")
	design := p.Read("design.pen")
	label := strings.Index(design, `"joinLabel"`)
	p.Write("design.pen", design[:label]+strings.Replace(design[label:], `"fontSize": 14`, `"fontSize": 20`, 1))

	const overridden, shown = `<span className="text-xl">Join the club</span>`, `<span className="text-xl!">Join the club</span>`
	api.Script(replacing(homeFile, "Join the club", overridden), replacing(homeFile, "Join the club", shown))
	p.exits(t, 0, "sync", "applied")
	if asked := api.Requests()[len(api.Requests())-1].Text; !strings.Contains(p.Read(homeFile), shown) || !strings.Contains(asked, "font-size is 11px, not 20px") {
		t.Errorf("it was not repaired, or not told why:\n%s", asked)
	}
}
