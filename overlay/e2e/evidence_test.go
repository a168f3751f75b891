package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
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

// withModel gives the project a scripted model.
func (p *Project) withModel(t *testing.T) *claudetest.API {
	api, env := claudetest.Start(t)
	p.Env = append(env, p.Env[0]) // its PATH has Node and the browser
	return api
}

func (p *Project) git(args ...string) {
	p.run(p.Env, "git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.invalid"}, args...)...)
}

func (p *Project) commit() {
	p.git("init", "-q")
	p.git("add", "-A")
	p.git("commit", "-qm", "Save")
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
	p := Copy(t, React)
	api := p.withModel(t)
	before := p.Read(about)
	wanted := strings.Replace(before, "    </main>", `      <a href="/" className="w-40 rounded-lg bg-primary p-3 text-card">See the trails</a>`+"\n    </main>", 1)
	miss := strings.Replace(wanted, "bg-primary", "bg-accent", 1)
	p.Write(about, wanted)
	p.commit()
	server := p.StartDevServer()
	p.portray(t, server.Origin+"/about", "about.png")
	p.exits(t, 0, "verify --image about.png --route /about --url "+server.Origin, "passed  picture")
	server.Stop()
	p.Write(about, before)

	// A build that stays broken blocks. After that, the build that serves the page is the only one.
	broken := `import { Gone } from "gone-for-good";` + "\n" + strings.Replace(before, "</main>", "<Gone /></main>", 1)
	manifest := p.Read("package.json")
	p.Replace("package.json", `"react":`, `"gone-for-good": "1.0.0", "react":`)
	p.Replace("package.json", `"type": "module",`, `"type": "module", "scripts": {"build": "vite build"},`)
	api.Script(append(writing(about, broken), claudetest.Prose("I cannot."))...)
	p.exits(t, 1, "run about.png", "failed  build", "blocked")
	p.exits(t, 2, "apply r-0002", "not held")
	p.Write("package.json", manifest)

	// A picture that stays off is for a person to judge.
	api.Script(append(writing(about, miss), claudetest.Prose("It looks right to me."))...)
	p.exits(t, 3, "run about.png", "failed  picture", "manual-review")

	api.Script(append(writing(about, miss), writing(about, wanted)...)...)
	p.exits(t, 0, "run about.png -p below-the-text", "passed  picture", "Verdict: ready", "s2c apply r-0004")
	repair := api.Requests()[len(api.Requests())-1]
	if images := strings.Count(string(repair.Body), `"media_type"`); images != 3 || !strings.Contains(repair.Text, "below-the-text") {
		t.Errorf("the repair had %d images, and was asked:\n%s", images, repair.Text)
	}
	tab := NewTab(t)
	p.wantReportOfRepair(t, tab)

	p.exits(t, 0, "undo r-0003")
	p.Write(about, "// Edited since.\n"+before)
	p.exits(t, 1, "apply r-0004", "conflict: "+about)
	p.Write(about, before)
	p.exits(t, 0, "apply r-0004")
	if p.Read(about) != wanted || !strings.Contains(p.Read("design.pen"), "See the trails") {
		t.Errorf("the page or the design lacks the link:\n%s", p.Read(about))
	}
	p.wantReportOfBreaking(t, tab, about)
}

func TestSyncRepairsAnEditThatDoesNotShow(t *testing.T) {
	p := Copy(t, React)
	api := p.withModel(t)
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

func TestVerifyServesViteAsItIsConfigured(t *testing.T) {
	p := Copy(t, Vue)
	p.Write("src/index.html", strings.Replace(p.Read("index.html"), "/src/", "/", 1))
	must(t, os.Remove(filepath.Join(p.Dir, "index.html")))
	p.Write("vite.config.ts", `import vue from "@vitejs/plugin-vue";
export default { root: "src", base: "/app/", plugins: [vue()] };`)
	p.Write("s2c.config.json", `{"mappings": [{"penFile": "design.pen", "codeDir": "src"}], "settings": {"checks": {"build": ""}}}`)
	p.exits(t, 0, "verify", "passed  browser", "passed  design")
}

func TestVerifyServesNext(t *testing.T) {
	p := Copy(t, Next)
	p.Write("s2c.config.json", `{"mappings": [{"penFile": "design.pen", "codeDir": "app"}], "settings": {"checks": {"build": ""}}}`)
	p.exits(t, 0, "verify", "passed  browser", "passed  design")
}
