package config

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"
)

// frontend is a package that renders a user interface.
type frontend struct {
	codeDir string
	rank    rank
}

// rank is how likely a frontend is to implement the design. Lower is likelier.
type rank int

const (
	holdsDesign rank = iota
	app
	library
)

// rankCodeDirs returns the source folders of the frontends among packageDirs,
// best first, and whether the best has no equal. There is always at least one.
func rankCodeDirs(root, designDir string, packageDirs []string) (codeDirs []string, certain bool) {
	frontends := map[string]frontend{}
	for _, dir := range packageDirs {
		if found, ok := frontendIn(dir); ok {
			frontends[dir] = found
		}
	}
	if len(frontends) == 0 {
		return []string{sourceFolder(root, frameworkOf(root, readManifest(root)))}, true
	}
	// A design that is kept outside the project belongs to the project as a whole.
	if !within(root, designDir) {
		designDir = root
	}
	for dir := range upTo(designDir, root) {
		if found, ok := frontends[dir]; ok {
			frontends[dir] = frontend{found.codeDir, holdsDesign}
			break
		}
	}

	ranked := slices.SortedFunc(maps.Values(frontends), func(a, b frontend) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.codeDir, b.codeDir))
	})
	for _, found := range ranked {
		codeDirs = append(codeDirs, found.codeDir)
	}
	return codeDirs, len(ranked) == 1 || ranked[0].rank < ranked[1].rank
}

func frontendIn(dir string) (found frontend, ok bool) {
	pkg := readManifest(dir)
	framework := frameworkOf(dir, pkg)
	renders := framework != unknown || pkg.dependsOn("@angular/core", "solid-js", "lit", "tailwindcss")
	// The top of a monorepo may depend on a framework and yet have no sources.
	hasComponents := renders && holds(dir, "src", "app", "pages", "components", "app.vue")
	if !hasComponents && !holds(dir, "index.html") {
		return frontend{}, false
	}
	found = frontend{sourceFolder(dir, framework), library}
	if pkg.runnable() {
		found.rank = app
	}
	return found, true
}

// sourceFolder returns the narrowest folder that holds all of a package's interface.
func sourceFolder(dir, framework string) string {
	switch {
	case holds(dir, "components"):
		return dir
	case framework == "nextjs" && !holds(dir, "src/app", "src/pages"):
		return dir // its styles and messages lie beside app/ too
	case framework == "vue" && holds(dir, "app.vue", "pages"):
		return dir // Nuxt 3, where app/ holds only router options
	default:
		return cmp.Or(firstIn(dir, "src", "app"), dir)
	}
}

// usualPackageDirs finds packages without a walk: those above the design, and
// those where monorepos usually keep them.
func usualPackageDirs(root, designDir string) []string {
	dirs := []string{root}
	for dir := range upTo(designDir, root) {
		if holds(dir, manifestName) {
			dirs = append(dirs, dir)
		}
	}
	// Glob fails only on a malformed pattern.
	manifests, _ := doublestar.Glob(os.DirFS(root), "{*,apps/*,packages/*}/"+manifestName)
	for _, path := range manifests {
		dirs = append(dirs, filepath.Dir(resolve(root, path)))
	}
	return dirs
}
