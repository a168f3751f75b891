package render

import (
	"bytes"
	"path"

	"s2c/internal/source/script"
)

// readBundlerAliases adds the `alias` option of Vite, and of the frameworks built on it.
func (p *Project) readBundlerAliases(folder string, into *aliases) {
	for _, name := range []string{"vite.config.ts", "vite.config.js", "vite.config.mjs", "vite.config.mts", "svelte.config.js", "nuxt.config.ts", "astro.config.mjs"} {
		file := path.Join(folder, name)
		if text, _ := p.files.Read(file); !bytes.Contains(text, []byte("alias")) || p.module(file).file == nil {
			continue
		}
		into.files = append(into.files, file)
		for option := range p.module(file).file.Scripts[0].All() {
			if key, _ := option.Key(); key == "alias" && option.Is("pair") {
				for _, entry := range option.Get("value").Children {
					into.rules = append(into.rules, aliasesOf(entry, folder)...)
				}
			}
		}
	}
}

// aliasesOf reads `"@": path.resolve(__dirname, "src")` or `{find: "@", replacement: "/src"}`.
func aliasesOf(entry *script.Node, folder string) []alias {
	name, _ := entry.Key()
	target := entry.Get("value")
	if entry.Is("object") {
		for _, pair := range entry.Children {
			switch key, _ := pair.Key(); key {
			case "find":
				name, _ = pair.Get("value").Literal()
			case "replacement":
				target = pair.Get("value")
			}
		}
	}
	if name == "" || target == nil {
		return nil
	}
	steps := []string{folder}
	for n := range target.All() {
		if step, ok := n.Literal(); ok {
			steps = append(steps, step)
		}
	}
	if len(steps) == 1 {
		return nil
	}
	return []alias{{name, []string{path.Join(steps...)}}, {path.Join(name, "*"), []string{path.Join(append(steps, "*")...)}}}
}
