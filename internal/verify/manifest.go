package verify

import (
	"os"
	"path"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/jsontree"
	"s2c/internal/lazy"
)

var lockfiles = []struct{ name, manager string }{
	{"pnpm-lock.yaml", "pnpm"}, {"yarn.lock", "yarn"}, {"package-lock.json", "npm"}, {"bun.lock", "bun"}, {"bun.lockb", "bun"},
}

// runsScript captures the name by which one script may run another.
var runsScript = lazy.Regexp(`\b(?:npm|pnpm|yarn|bun) +(?:run +)?([\w:.-]+)`)

// nodePackage is a folder of the project and its package.json, which is nil if there is none.
type nodePackage struct {
	disk     edit.Disk
	dir      string
	manifest *jsontree.Node
}

func nearestPackage(root, codeDir string) nodePackage {
	p := nodePackage{disk: edit.Disk{Root: root}}
	for _, p.dir = range upFrom(p.disk.Rel(codeDir)) {
		if p.manifest = p.json(p.dir, "package.json"); p.manifest != nil {
			break
		}
	}
	return p
}

// upFrom returns a folder and those above it, nearest first: up to the project root, if it is relative.
func upFrom(dir string) []string {
	if parent := path.Dir(dir); parent != dir {
		return append([]string{dir}, upFrom(parent)...)
	}
	return []string{dir}
}

func exists(file string) bool {
	_, err := os.Stat(file)
	return err == nil
}

// json returns nil for a file that is missing or broken.
func (p nodePackage) json(dir, name string) *jsontree.Node {
	text, _ := p.disk.Read(path.Join(dir, name))
	tree, err := jsontree.Parse(text)
	if err != nil {
		return nil
	}
	return tree.Root
}

// manager returns the package manager that the nearest packageManager field or lockfile names.
func (p nodePackage) manager() string {
	for _, dir := range upFrom(p.dir) {
		name, _, _ := strings.Cut(p.json(dir, "package.json").Get("packageManager").String(), "@")
		if slices.Contains([]string{"npm", "pnpm", "yarn", "bun"}, name) {
			return name
		}
		for _, lockfile := range lockfiles {
			if exists(p.disk.Abs(path.Join(dir, lockfile.name))) {
				return lockfile.manager
			}
		}
	}
	return "npm"
}

func (p nodePackage) script(name string) string {
	return strings.TrimSpace(p.manifest.Get("scripts").Get(name).String())
}

// expanded returns a script with its pre and post scripts, and with those that it runs written out.
func (p nodePackage) expanded(name string, callers ...string) string {
	chain := slices.DeleteFunc([]string{p.script("pre" + name), p.script(name), p.script("post" + name)}, func(s string) bool { return s == "" })
	callers = append(slices.Clone(callers), name)
	return runsScript().ReplaceAllStringFunc(strings.Join(chain, " && "), func(call string) string {
		callee := runsScript().FindStringSubmatch(call)[1]
		if p.script(callee) == "" || slices.Contains(callers, callee) || installs().MatchString(call) {
			return call
		}
		return p.expanded(callee, callers...)
	})
}

// has reports whether the package, or a workspace around it, depends on another.
func (p nodePackage) has(dependency string) bool {
	return slices.ContainsFunc(upFrom(p.dir), func(dir string) bool {
		manifest := p.json(dir, "package.json")
		return slices.ContainsFunc([]string{"dependencies", "devDependencies", "peerDependencies"}, func(kind string) bool {
			return manifest.Get(kind).Get(dependency) != nil
		})
	})
}

func (p nodePackage) hasDependencies() bool {
	return len(p.manifest.Get("dependencies").Children())+len(p.manifest.Get("devDependencies").Children()) > 0
}
