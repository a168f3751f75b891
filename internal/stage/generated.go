package stage

import (
	"io/fs"
	"os"
	"path"

	"github.com/bmatcuk/doublestar/v4"

	"s2c/internal/edit"
)

// generatedGlobs name what frameworks generate in a package, git ignores, and checks cannot do without.
var generatedGlobs = []string{
	"{,src/}*.{d,gen}.ts",
	".next/{,dev/}types/**/*.ts",
	".nuxt/**/*.d.ts", ".nuxt/{tsconfig*.json,eslint*.mjs}",
	".svelte-kit/{tsconfig.json,*.d.ts,types/**/*.ts}",
	".astro/**/*.d.ts",
	".react-router/types/**/*.ts",
}

// packageDirs returns the project's root, and each folder below it that has a package.json.
func packageDirs(files []string) []string {
	dirs := []string{"."}
	for _, file := range files {
		if dir := path.Dir(file); dir != "." && path.Base(file) == "package.json" {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

func generatedFiles(root string, packages []string) (tree, error) {
	files := tree{}
	for _, dir := range packages {
		folder := os.DirFS(edit.Disk{Root: root}.Abs(dir))
		add := func(name string, entry fs.DirEntry) error {
			if !entry.Type().IsRegular() || Withheld(name) {
				return nil
			}
			if text, err := fs.ReadFile(folder, name); err == nil { // A dev server may be rewriting it.
				files[path.Join(dir, name)] = file{text: text}
			}
			return nil
		}
		for _, glob := range generatedGlobs {
			if err := doublestar.GlobWalk(folder, glob, add, doublestar.WithNoFollow()); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}
