package verify

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"s2c/internal/lazy"
)

// portMark stands for the port in a server's command.
const portMark = "<port>"

type server struct{ dependency, program, command string }

// viteApp is built, as that is quick, and its dev server would reload the page as it finds dependencies,
// and refuse the fonts of linked packages.
var viteApp = server{"vite", "vite", "vite build --minify false --outDir .s2c-preview && vite preview --outDir .s2c-preview --host 127.0.0.1 --strictPort --port <port>"}

// frameworks are tried in order, unless Vite has an index.html to start from.
var frameworks = []server{
	{"next", "next", "next dev --hostname 127.0.0.1 --port <port>"},
	{"astro", "astro", "astro dev --host 127.0.0.1 --port <port>"},
	{"@sveltejs/kit", "vite", "vite dev --host 127.0.0.1 --strictPort --port <port>"},
}

var setsRoot = lazy.Regexp(`\broot\s*[:,]`)

// compilers are signs that an index.html is not ready to be served as it is.
var compilers = []string{
	"webpack", "parcel", "rollup", "esbuild", "@rsbuild/core", "@angular/core", "@11ty/eleventy", "nuxt",
	"react", "preact", "vue", "svelte", "tailwindcss", "sass",
}

// Server returns the step that serves the project's pages, once it is given a port by [Step.OnPort].
// For plain HTML it has no Command, and its Dir is the folder to serve.
func Server(root, codeDir string) (Step, error) {
	pkg := nearestPackage(root, codeDir)
	hasIndex := func(dir string) bool { return exists(pkg.disk.Abs(path.Join(dir, "index.html"))) }
	servers := frameworks
	if hasIndex(pkg.dir) {
		servers = append([]server{viteApp}, servers...)
	} else if slices.ContainsFunc(pkg.configs("vite.config.*"), setsRoot().MatchString) {
		servers = append(slices.Clone(servers), viteApp)
	}
	for _, server := range servers {
		if !pkg.has(server.dependency) {
			continue
		}
		if around(pkg.disk.Abs(pkg.dir), "node_modules/"+server.program) == nil {
			return Step{}, fmt.Errorf("%s is not installed; install the project's dependencies", server.program)
		}
		return Step{
			Name: server.program, Command: server.command, Dir: pkg.dir,
			script: server.command, isDevServer: strings.Contains(server.command, " dev "), hasOddPlugins: pkg.hasOddPlugins(),
		}, nil
	}
	for _, dir := range upFrom(pkg.disk.Rel(codeDir)) {
		if hasIndex(dir) && !slices.ContainsFunc(compilers, pkg.has) {
			return Step{Dir: dir}, nil
		}
	}
	return Step{}, errors.New("found no Vite, Next, Astro or plain index.html to serve the project with")
}

// OnPort returns a [Server] that listens on a port of 127.0.0.1.
func (s Step) OnPort(port int) Step {
	s.Command = strings.ReplaceAll(s.Command, portMark, strconv.Itoa(port))
	return s
}

// Complaints returns what a server said from its first error on, or else why it ended.
func (o Outcome) Complaints() []string {
	lines := tellingLines(o.output)
	if at := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(strings.ToLower(line), "error") }); at >= 0 {
		lines = lines[at:]
	}
	if len(lines) == 0 && o.obstacle != "" {
		return []string{o.obstacle}
	}
	return lines[:min(len(lines), maxFindings/2)]
}
