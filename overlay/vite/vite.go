// Package vite holds the Vite plugin that gets the overlay into a page, and wires it into a project.
// Start at [FindConfig] and [Wire].
package vite

import (
	"bytes"
	_ "embed" // for the plugin's source
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"s2c/internal/edit"
	"s2c/internal/lazy"
)

// Plugin is the plugin's TypeScript. It imports nothing but Node's modules and Vite's types.
//
//go:embed plugin.ts
var Plugin string

// pluginStem names the plugin's file, a module in the language of the config beside it.
const pluginStem = "vite.s2c"

const banner = "// Written by `s2c init --vite`, which also updates it. Commit it, and do not edit it.\n"

// FindConfig returns the nearest config of Vite, or of a framework that runs it, from dir up to the project's root, relative to that.
func FindConfig(project edit.Disk, dir string) (string, bool) {
	for _, tool := range []string{"astro", "nuxt", "vite"} { // Astro and Nuxt do not read Vite's own
		for _, extension := range []string{".js", ".mjs", ".ts", ".cjs", ".mts", ".cts"} { // in Vite's order
			config := filepath.Join(dir, tool+".config"+extension)
			if _, err := os.Stat(config); err == nil {
				return project.Rel(config), true
			}
		}
	}
	if dir == project.Root || dir == filepath.Dir(dir) {
		return "", false
	}
	return FindConfig(project, filepath.Dir(dir))
}

// Wire returns the writes after which a config uses the present plugin: that of the plugin's own file,
// which is void if it is current, and those to the project's files.
func Wire(read edit.Reader, config string) (plugin edit.Write, others []edit.Write, err error) {
	dir, extension := path.Dir(config), strings.Replace(path.Ext(config), ".c", ".m", 1)
	plugin = edit.Write{Path: path.Join(dir, pluginStem+extension), After: pluginFile(extension)}
	plugin.Before, err = read(plugin.Path)
	switch plugin.Creates = errors.Is(err, fs.ErrNotExist); {
	case plugin.Creates:
	case err != nil:
		return plugin, nil, err
	case !strings.Contains(edit.Plain(plugin.Before), banner):
		return plugin, nil, edit.InFile(plugin.Path, errors.New("was not written by s2c; rename it, and run init again"))
	case edit.Plain(plugin.Before) == string(plugin.After):
		plugin.After = plugin.Before
	}

	types := typeConfigIn(read, dir)
	wiring := edit.Write{Path: config}
	if wiring.Before, err = read(config); err != nil {
		return plugin, nil, err
	}
	if wiring.After, err = withPlugin(config, wiring.Before, types.specifier(extension)); err != nil {
		return plugin, nil, edit.InFile(config, err)
	}
	return plugin, slices.DeleteFunc([]edit.Write{wiring, types.listing(extension)}, edit.Write.Void), nil
}

func isTypeScript(extension string) bool { return strings.HasSuffix(extension, "ts") }

// pluginFile exempts TypeScript from a project's checks, as that may lack Node's types or have any rules.
func pluginFile(extension string) []byte {
	if isTypeScript(extension) {
		return []byte("/* eslint-disable */\n// @ts-nocheck\n" + banner + Plugin)
	}
	opening, _, _ := strings.Cut(Plugin, "import ")
	return slices.Concat([]byte(banner+opening), api.Transform(Plugin, api.TransformOptions{Loader: api.LoaderTS}).Code)
}

// typeConfig is the tsconfig under which a Vite config is checked.
type typeConfig struct {
	path string
	text []byte
}

func typeConfigIn(read edit.Reader, dir string) typeConfig {
	for _, name := range []string{"tsconfig.node.json", "tsconfig.json"} {
		if text, err := read(path.Join(dir, name)); err == nil {
			return typeConfig{path.Join(dir, name), text}
		}
	}
	return typeConfig{}
}

func (c typeConfig) enables(option string) bool {
	return regexp.MustCompile(`(?m)^[^/\n]*"` + option + `"\s*:\s*true`).Match(c.text)
}

// specifier returns how the config imports the plugin: by its real name, unless tsc would refuse that.
func (c typeConfig) specifier(extension string) string {
	if c.path != "" && !c.enables("allowImportingTsExtensions") {
		extension = strings.Replace(extension, "ts", "js", 1)
	}
	return "./" + pluginStem + extension
}

var listedConfig = lazy.Regexp(`"vite\.config\.(m?ts|\*)"`)

// listing adds the plugin to a composite project, which must name every file that it imports.
func (c typeConfig) listing(extension string) edit.Write {
	write := edit.Write{Path: c.path, Before: c.text, After: c.text}
	at := listedConfig().FindIndex(c.text)
	if at != nil && isTypeScript(extension) && c.enables("composite") && !bytes.Contains(c.text, []byte(pluginStem)) {
		entry := "," + edit.Break(c.text, at[0], " ") + `"` + pluginStem + extension + `"`
		write.After = slices.Concat(c.text[:at[1]], []byte(entry), c.text[at[1]:])
	}
	return write
}
