package e2e

import (
	"embed"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"s2c/internal/edit"
	"s2c/internal/pinned"
	"s2c/overlay/vite"
)

//go:embed testdata
var fixtures embed.FS

// Fixture names an app in testdata. Each has a design.pen that is linked to it.
type Fixture string

// The fixtures.
const (
	// React is Vite, React and Tailwind, with two routes and two dialogs.
	React Fixture = "react"
	// Vue is Vite, Vue and plain CSS.
	Vue Fixture = "vue"
	// Next is rendered on the server, and reached through the proxy.
	Next Fixture = "next"
)

// Project is a copy of a fixture. Paths are relative to it, with forward slashes.
type Project struct {
	Dir string
	// Env is the whole environment of s2c. At first it has no model.
	Env []string

	t        T
	fixture  Fixture
	packages string
}

// Copy copies a fixture until the test ends, and starts nothing.
func Copy(t T, fixture Fixture) *Project {
	t.Helper()
	shared, err := packages()
	pinned.Require(t, "npm, for the fixtures' packages,", err)
	// Below node_modules' folder, since Next follows no link out of a project.
	dir, err := os.MkdirTemp(shared, "project-")
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) }) // what is left only takes room in the cache
	files, err := fs.Sub(fixtures, "testdata/"+string(fixture))
	must(t, err)
	must(t, os.CopyFS(dir, files))

	home := t.TempDir()
	p := &Project{Dir: dir, t: t, fixture: fixture, packages: shared, Env: []string{
		"PATH=" + os.Getenv("PATH"), "SYSTEMROOT=" + os.Getenv("SYSTEMROOT"), "HOME=" + home, "USERPROFILE=" + home,
		"S2C_CLAUDE=" + filepath.Join(home, "no-claude"),
	}}
	if fixture != Next {
		p.Write("vite.s2c.ts", vite.Plugin)
	}
	return p
}

// Read returns a file's text, or nothing if there is no such file.
func (p *Project) Read(path string) string {
	text, _ := os.ReadFile(filepath.Join(p.Dir, path))
	return string(text)
}

// Write saves a file.
func (p *Project) Write(path, text string) {
	p.t.Helper()
	path = filepath.Join(p.Dir, path)
	must(p.t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(p.t, edit.WriteFile(path, []byte(text)))
}

// Replace saves a file with the first from in it changed.
func (p *Project) Replace(path, from, to string) {
	p.t.Helper()
	text := p.Read(path)
	if !strings.Contains(text, from) {
		p.t.Fatalf("%s lacks %q:\n%s", path, from, text)
	}
	p.Write(path, strings.Replace(text, from, to, 1))
}

// AwaitFile waits until a file holds text.
func (p *Project) AwaitFile(path, text string) {
	p.t.Helper()
	p.awaitFile(path, text, true)
}

// AwaitFileWithout waits until a file no longer holds text.
func (p *Project) AwaitFileWithout(path, text string) {
	p.t.Helper()
	p.awaitFile(path, text, false)
}

func (p *Project) awaitFile(path, text string, isWanted bool) {
	p.t.Helper()
	Await(p.t, func() error {
		if now := p.Read(path); strings.Contains(now, text) != isWanted {
			return fmt.Errorf("that %s holds %q is still %t:\n%s", path, text, !isWanted, now)
		}
		return nil
	})
}

// Node returns the properties of the design's node that has an id, or nil.
func (p *Project) Node(id string) map[string]any {
	p.t.Helper()
	var design map[string]any
	must(p.t, json.Unmarshal([]byte(p.Read("design.pen")), &design))
	return findNode(design, id)
}

func findNode(node map[string]any, id string) map[string]any {
	if node["id"] == id {
		return node
	}
	children, _ := node["children"].([]any)
	for _, child := range children {
		if found := findNode(child.(map[string]any), id); found != nil {
			return found
		}
	}
	return nil
}

// Run runs an s2c command that must succeed, and returns what it printed.
func (p *Project) Run(args ...string) string {
	p.t.Helper()
	return p.run(p.Env, p.s2c(), args...)
}

// Build makes a Vite fixture's production build, in dist.
func (p *Project) Build() {
	p.t.Helper()
	p.run(p.nodeEnv(), "node", p.node("vite/bin/vite.js", "build")...)
}

func (p *Project) run(env []string, program string, args ...string) string {
	p.t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = p.Dir, env
	output, err := cmd.CombinedOutput()
	if err != nil {
		p.t.Fatalf("%s: %v\n%s", cmd, err, output)
	}
	return string(output)
}

func (p *Project) s2c() string {
	p.t.Helper()
	path, err := binary()
	must(p.t, err)
	return path
}

// Watch is a running `s2c watch --json`.
type Watch struct {
	*Process `json:"-"`
	Origin   string `json:"origin"`
	Token    string `json:"token"`
}

// StartWatch starts `s2c watch`, and waits until it is ready.
func (p *Project) StartWatch(flags ...string) *Watch {
	p.t.Helper()
	w := &Watch{Process: p.start(p.Env, p.s2c(), append([]string{"watch", "--json"}, flags...)...)}
	w.AwaitOutput(`"event":"ready"`)
	p.AwaitFile(".s2c/overlay.json", "token")
	must(p.t, json.Unmarshal([]byte(p.Read(".s2c/overlay.json")), w))
	return w
}

// DevServer is a running Vite or Next.
type DevServer struct {
	*Process
	Origin string
}

// StartDevServer starts the fixture's dev server, and waits until it listens.
func (p *Project) StartDevServer() *DevServer {
	p.t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(p.t, err)
	port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	must(p.t, listener.Close()) // RACE: another process may take the port, and the test then fails

	args, ready := p.node("vite/bin/vite.js", "--host", "127.0.0.1", "--port", port, "--strictPort"), "ready in"
	if p.fixture == Next {
		args, ready = p.node("next/dist/bin/next", "dev", "--hostname", "127.0.0.1", "--port", port), "Ready in"
	}
	server := &DevServer{p.start(p.nodeEnv(), "node", args...), "http://127.0.0.1:" + port}
	server.AwaitOutput(ready)
	return server
}

// node returns the arguments with which Node runs a package's script.
func (p *Project) node(script string, args ...string) []string {
	return append([]string{filepath.Join(p.packages, "node_modules", script)}, args...)
}

func (p *Project) nodeEnv() []string {
	return []string{
		"PATH=" + os.Getenv("PATH"), "SYSTEMROOT=" + os.Getenv("SYSTEMROOT"), "HOME=" + p.t.TempDir(),
		"NO_COLOR=1", "NEXT_TELEMETRY_DISABLED=1",
		"NODE_OPTIONS=--require " + strconv.Quote(filepath.Join(p.packages, "offline.cjs")),
	}
}
