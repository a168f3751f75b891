package verify

import (
	"os"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"s2c/internal/lazy"
)

// A copy of the project links to the user's packages only while all that runs in it is known to leave them alone.

var (
	// readsPackages matches a command of a tool that keeps its output and caches out of the installed packages.
	readsPackages = lazy.Regexp(`^\s*(\w+=\S*\s+)*(tsc|tsgo|vue-tsc|svelte-check|svelte-kit|eslint|oxlint|biome|stylelint|prettier|` +
		`vite|react-router|tailwindcss)(\s[^$\x60]*)?$`)
	// bundles matches a script that loads the bundler's plugins, and namesConfig one that takes them from elsewhere.
	bundles     = lazy.Regexp(`\b(vite|react-router|svelte-kit|svelte-check)\b`)
	namesConfig = lazy.Regexp(`\b(vite|react-router)\b[^&|;]*\s(-c|--config)\b`)
	// loads captures what a config imports, or lists among PostCSS's plugins.
	loads      = lazy.Regexp(`(?:\bfrom|\bimport|\brequire)[\s(]*["']([^"']+)|["']?([@\w/.-]*postcss[\w/.-]*)["']?\s*:|\[\s*["']([@\w/.-]*postcss[\w/.-]*)`)
	tamePlugin = lazy.Regexp(`^((node:)?(path|url|process)|vite|vitest/config|(@vitejs|@sveltejs|@tailwindcss|@react-router|@tanstack)/.*|` +
		`tailwindcss(/.*)?|autoprefixer|postcss(-import|-nest(ed|ing)|-preset-env|-load-config)?|vite-tsconfig-paths|vite-plugin-(svgr|vue-devtools)|` +
		`\./vite\.s2c\.\w+|\./package\.json)$`)
)

// NeedsOwnPackages reports whether links to the user's packages will not do: the step may write into
// one, or is a dev server, which refuses to serve what they lead to.
func (s Step) NeedsOwnPackages() bool {
	commands := strings.FieldsFunc(s.script, func(r rune) bool { return strings.ContainsRune("&|;\n", r) })
	return s.isDevServer || s.hasOddPlugins && bundles().MatchString(s.script) || namesConfig().MatchString(s.script) ||
		slices.ContainsFunc(commands, func(command string) bool { return !readsPackages().MatchString(command) })
}

// configs returns the texts of the package's files that match a glob.
func (p nodePackage) configs(glob string) (texts []string) {
	names, _ := doublestar.Glob(os.DirFS(p.disk.Abs(p.dir)), glob)
	for _, name := range names {
		text, _ := p.disk.Read(path.Join(p.dir, name))
		texts = append(texts, string(text))
	}
	return texts
}

// hasOddPlugins reports whether the bundler's configs load anything but the usual plugins.
func (p nodePackage) hasOddPlugins() bool {
	return slices.ContainsFunc(p.configs("{{vite,svelte,postcss,react-router}.config.*,.postcssrc*}"), func(config string) bool {
		return slices.ContainsFunc(loads().FindAllStringSubmatch(config, -1), func(match []string) bool {
			return !tamePlugin().MatchString(strings.Join(match[1:], ""))
		})
	})
}
