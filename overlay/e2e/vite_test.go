package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"s2c/internal/page"
)

// awaitStamp waits until an element's stamp names where tag starts in the file as it is now.
func awaitStamp(p *Project, tab *Tab, selector, file, tag string) {
	p.t.Helper()
	text := p.Read(file)
	before, _, _ := strings.Cut(text, tag)
	want := page.Stamp{File: file, Line: strings.Count(before, "\n") + 1, Column: len(before) - strings.LastIndex(before, "\n"), Version: page.Version([]byte(text))}
	tab.Until(fmt.Sprintf("$(%q).dataset.s2c === %q", selector, want))
}

func expectQuietConsole(t *testing.T, tab *Tab) {
	t.Helper()
	if logged := tab.ConsoleErrors(); len(logged) > 0 {
		t.Errorf("the page logged %q", logged)
	}
}

func TestStampsInReact(t *testing.T) {
	p := Copy(t, React)
	p.Write("src/(a) {b} & 'c'/Scene.tsx", `export const Scene = () => <><mesh><line /></mesh><p {...{ "data-s2c": "spread" }} /></>;`)
	app := p.Start()
	awaitStamp(p, app.Tab, "h1", "src/pages/Home.tsx", "<h1")
	awaitStamp(p, app.Tab, "#join", "src/components/Button.tsx", "<button")
	if Eval[bool](app.Tab, `!!$("#root[data-s2c]")`) {
		t.Error("index.html is outside the mapping, but has a stamp")
	}

	const scene = `(await import("/src/(a) {b} & 'c'/Scene.tsx")).Scene()`
	app.Do(`window.stampsIn = (node) => [node.props["data-s2c"] ?? "none", ...[node.props.children ?? []].flat().flatMap(stampsIn)]`)
	if got := Eval[string](app.Tab, `stampsIn(`+scene+`).join()`); !strings.HasPrefix(got, "none,none,none,src/(a) {b} & 'c'/Scene.tsx:1:51@") {
		t.Errorf("a fragment, a mesh, its line and a paragraph have the stamps %s", got)
	}

	app.Click("#join")
	app.Until(`$("#sheet")`)
	app.Replace("src/pages/Home.tsx", "<h1", "\n<h1")
	awaitStamp(p, app.Tab, "h1", "src/pages/Home.tsx", "<h1")
	if !Eval[bool](app.Tab, `!!$("#sheet")`) {
		t.Error("Fast Refresh lost the page's state")
	}
	expectQuietConsole(t, app.Tab)
}

// renderOnServer makes the React fixture an app that has no index.html, and hydrates.
func renderOnServer(p *Project) {
	must(p.t, os.Remove(filepath.Join(p.Dir, "index.html")))
	p.Write("src/server.tsx", `import { renderToString } from "react-dom/server";
import { About } from "./pages/About";
export const html = renderToString(<About />);`)
	p.Write("src/main.tsx", `import { useEffect } from "react";
import { hydrateRoot } from "react-dom/client";
import { About } from "./pages/About";
function Root() {
  useEffect(() => { document.title = "hydrated" });
  return <About />;
}
hydrateRoot(document.getElementById("root")!, <Root />);`)
	p.Write("vite.config.ts", `import s2c from "./vite.s2c.ts";
const page = (html) => '<!doctype html><link rel="icon" href="data:,"><div id="root">' + html +
  '</div><script type="module" src="/@vite/client"></script><script type="module" src="/src/main.tsx"></script>';
const configureServer = (server) => () => server.middlewares.use(async (_, response) =>
  response.setHeader("Content-Type", "text/html").end(page((await server.ssrLoadModule("/src/server.tsx")).html)));
export default {
  appType: "custom",
  optimizeDeps: { include: ["react", "react/jsx-dev-runtime", "react-dom/client"] },
  plugins: [s2c(), { name: "render", configureServer }],
};`)
}

func TestPluginFollowsWatchAsItComesAndGoes(t *testing.T) {
	const bare = `document.title === "hydrated" && !$("[data-s2c]") && !$("script[data-s2c-token]")`
	p, tab := Copy(t, React), NewTab(t)
	renderOnServer(p)
	dev := p.StartDevServer()
	tab.Open(dev.Origin)
	tab.Until(bare)

	for range 2 {
		watch := p.StartWatch()
		tab.Until(fmt.Sprintf(`document.title === "hydrated" && window.__s2c && $("script[data-s2c-token]").dataset.s2cToken === %q`, watch.Token))
		awaitStamp(p, tab, "h1", "src/pages/About.tsx", "<h1")
		address := p.Read(".s2c/overlay.json")
		watch.Stop()
		p.Write(".s2c/overlay.json", address) // as a crash leaves it
		tab.Until(bare)
	}
	for _, logged := range tab.ConsoleErrors() {
		if !strings.Contains(logged, "/__s2c/") { // the dock's stream ends with s2c
			t.Errorf("the page logged %s", logged)
		}
	}
	if output := strings.ToLower(dev.Output()); strings.Contains(output, "s2c") || strings.Contains(output, "error") {
		t.Errorf("Vite printed:\n%s", output)
	}
}

func TestInitWiresAPluginThatLeavesNoTraceInABuild(t *testing.T) {
	for config, text := range map[string]string{
		"vite.config.ts": "import vue from '@vitejs/plugin-vue'\nexport default () => ({ plugins: [vue()] })\n",
		// This page may not reach s2c's port.
		"vite.config.mjs": `import vue from "@vitejs/plugin-vue";
export default { plugins: [vue()], base: "/app/", server: { headers: { "Content-Security-Policy": "script-src 'self'; connect-src 'self'" } } };`,
	} {
		t.Run(config, func(t *testing.T) {
			p := Copy(t, Vue)
			must(t, os.Remove(filepath.Join(p.Dir, "vite.config.ts")))
			must(t, os.Remove(filepath.Join(p.Dir, "vite.s2c.ts")))
			p.Write("tsconfig.json", "{}")
			p.Write(config, text)
			p.Write("s2c.config.json", `{"mappings": [{"penFile": "design.pen", "codeDir": ".", "codeGlobs": ["*.html", "src/**"]}]}`)
			p.Run("init", "--vite")
			app := p.Start()
			awaitStamp(p, app.Tab, "h1", "src/App.vue", "<h1")
			awaitStamp(p, app.Tab, "#root", "index.html", "<div")
			app.Until(`__s2c.state().connection === "online"`)

			p.Build()
			var built string
			must(t, fs.WalkDir(os.DirFS(p.Dir), "dist", func(path string, _ fs.DirEntry, err error) error {
				built += p.Read(path)
				return err
			}))
			if !strings.Contains(built, "Find your next trail") || strings.Contains(built, "s2c") {
				t.Errorf("the build lacks the app, or has a trace of s2c:\n%s", built)
			}
		})
	}
}
