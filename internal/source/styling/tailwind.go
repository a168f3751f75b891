package styling

import (
	"bytes"
	"path"
	"slices"

	"s2c/internal/lazy"
	"s2c/internal/source/markup"
	"s2c/internal/source/tokens"
)

// version is the Tailwind that a page loads. Version 3 stands for those before it too.
type version int

const (
	noTailwind version = iota
	tailwind4
	tailwind3
)

var namesTailwind3 = lazy.Regexp(`"tailwindcss"\s*:\s*"[~^]?[1-3]\b|"@(nuxtjs/tailwindcss|astrojs/tailwind)"|cdn\.tailwindcss\.com|tailwindcss@[1-3]\b`)

// tailwindOf goes by the project's sheets and config, and then by a script tag or a package.json,
// as some set-ups have no stylesheet of their own.
func (p *pass) tailwindOf(files []*markup.File) (used version) {
	isStatic := len(files) > 0 && files[0].Syntax == markup.HTML // such a page has only what it loads
	switch loaded := slices.ContainsFunc(p.sheets, func(s *sheet) bool { return s.tailwind }); {
	case p.tokens.Legacy() && (loaded || !isStatic || p.loadsBuiltSheet(files[0])):
		return tailwind3
	case loaded:
		used = tailwind4
	}
	for _, file := range files {
		switch {
		case file.Syntax != markup.HTML:
			used = max(used, p.dependency(path.Dir(file.Path)))
		case bytes.Contains(file.Text, []byte("tailwindcss")):
			return p.cache.versionIn(file.Path, file.Text)
		}
	}
	if p.tokens.Modern() {
		return min(used, tailwind4)
	}
	return used
}

// loadsBuiltSheet reports whether a page links a stylesheet that is missing or that Tailwind wrote.
func (p *pass) loadsBuiltSheet(page *markup.File) bool {
	return slices.ContainsFunc(p.linkedSheets(nil, page.Path, page.Template), func(file string) bool {
		return tokens.IsStylesheet(file) && (len(p.stylesheet(file).text) == 0 || bytes.Contains(p.stylesheet(file).text, []byte("--tw-")))
	})
}

func (s *Styler) dependency(folder string) version {
	named, known := s.manifests[folder]
	if !known {
		manifest := path.Join(folder, "package.json")
		switch text, _ := s.read(manifest); {
		case bytes.Contains(text, []byte("tailwind")) || bytes.Contains(text, []byte(`"@nuxt/ui`)):
			named = s.cache.versionIn(manifest, text)
		case path.Dir(folder) != folder && path.Base(folder) != "..":
			named = s.dependency(path.Dir(folder))
		}
		s.manifests[folder] = named
	}
	return named
}

// naming is the version that a file's text names.
type naming struct {
	text []byte
	version
}

func (c *Cache) versionIn(file string, text []byte) version {
	if !bytes.Equal(c.namings[file].text, text) {
		named := naming{text, tailwind4}
		if namesTailwind3().Match(text) {
			named.version = tailwind3
		}
		if c.namings == nil {
			c.namings = map[string]naming{}
		}
		c.namings[file] = named
	}
	return c.namings[file].version
}
