package render

import (
	"path"
	"slices"
	"strings"

	"s2c/internal/jsontree"
	"s2c/internal/source/markup"
)

// aliases is what a tsconfig.json or jsconfig.json says of bare specifiers.
type aliases struct {
	rules   []alias
	baseURL string
	// files are the configuration files that were read.
	files []string
}

type alias struct {
	pattern string
	targets []string
}

// Resolve returns the source file that an import in a file stands for.
func (p *Project) Resolve(from, specifier string) (string, bool) {
	key := [2]string{path.Dir(from), specifier}
	file, ok := p.resolved[key]
	if !ok {
		file, _ = p.search(from, specifier)
		p.resolved[key] = file
	}
	return file, file != ""
}

func (p *Project) search(from, specifier string) (string, bool) {
	specifier, _, _ = strings.Cut(strings.ReplaceAll(specifier, `\`, "/"), "?")
	candidates := []string{path.Join(path.Dir(from), specifier)}
	if !strings.HasPrefix(specifier, ".") {
		candidates = append(p.aliasesIn(path.Dir(from)).expand(specifier), conventional(from, specifier)...)
	}
	for _, candidate := range candidates {
		if file, ok := Complete(candidate, p.files.Has); ok {
			return file, true
		}
	}
	if !namesOwnSource(specifier) {
		return "", false
	}
	// Windows and macOS find a file in any letter case, so projects that are made there come to rely on it.
	for _, candidate := range candidates {
		if file, ok := Complete(candidate, func(file string) bool { return p.inAnyCase(file) != "" }); ok {
			return p.inAnyCase(file), true
		}
	}
	return "", false
}

// namesOwnSource is false for a package and for a picture, which are often imported and never found.
func namesOwnSource(specifier string) bool {
	first, _, _ := strings.Cut(specifier, "/")
	return slices.Contains([]string{".", "..", "@", "~", "$lib"}, first) && (path.Ext(specifier) == "" || markup.Handles(specifier) || isSheet(specifier))
}

// Complete adds the extension or index file that an import leaves out.
func Complete(stem string, exists func(path string) bool) (string, bool) {
	if exists(stem) {
		return stem, true
	}
	// TypeScript imports x.ts as x.js.
	for _, base := range []string{strings.TrimSuffix(strings.TrimSuffix(stem, ".js"), ".jsx"), path.Join(stem, "index")} {
		for _, extension := range []string{".tsx", ".ts", ".jsx", ".js", ".mjs", ".vue", ".svelte", ".astro", ".json"} {
			if exists(base + extension) {
				return base + extension, true
			}
		}
	}
	return "", false
}

// conventional returns where frameworks put `@/x` and the like, nearest to the importer first.
func conventional(from, specifier string) (candidates []string) {
	prefix, rest, _ := strings.Cut(specifier, "/")
	switch prefix {
	case "$lib":
		rest = path.Join("lib", rest)
	case "@", "~", "@@", "~~", "src", "":
	default:
		return nil
	}
	for folder := path.Dir(from); ; folder = path.Dir(folder) {
		if base := path.Base(folder); base == "src" || base == "app" {
			candidates = append(candidates, path.Join(folder, rest))
		} else {
			candidates = append(candidates, path.Join(folder, "src", rest))
		}
		if folder == path.Dir(folder) || path.Base(folder) == ".." {
			break
		}
	}
	// Failing a src or app folder, the alias names the project's own, which is the outermost.
	outer := len(candidates)
	for folder := from; folder != path.Dir(folder) && path.Base(folder) != ".."; {
		folder = path.Dir(folder)
		candidates = slices.Insert(candidates, outer, path.Join(folder, rest))
	}
	return candidates
}

func (a *aliases) expand(specifier string) (candidates []string) {
	for _, rule := range a.rules {
		prefix, suffix, isWild := strings.Cut(rule.pattern, "*")
		rest, hasPrefix := strings.CutPrefix(specifier, prefix)
		if rest, hasSuffix := strings.CutSuffix(rest, suffix); hasPrefix && hasSuffix && (isWild || rest == "") {
			for _, target := range rule.targets {
				candidates = append(candidates, path.Clean(strings.Replace(target, "*", rest, 1)))
			}
		}
	}
	if a.baseURL != "" {
		candidates = append(candidates, path.Join(a.baseURL, specifier))
	}
	return candidates
}

// aliasesIn returns the aliases of the nearest configuration at or above a folder.
func (p *Project) aliasesIn(folder string) *aliases {
	if known, ok := p.configs[folder]; ok {
		return known
	}
	found := &aliases{}
	for _, name := range []string{"tsconfig.json", "jsconfig.json"} {
		p.readConfig(path.Join(folder, name), found)
	}
	p.readSubpathImports(path.Join(folder, "package.json"), found)
	if p.json(path.Join(folder, "package.json")) != nil {
		p.readBundlerAliases(folder, found)
	}
	if len(found.files) == 0 && folder != path.Dir(folder) && path.Base(folder) != ".." {
		found = p.aliasesIn(path.Dir(folder))
	}
	p.configs[folder] = found
	return found
}

// readConfig adds a configuration, then those that it extends or refers to.
func (p *Project) readConfig(file string, into *aliases) {
	root := p.json(file)
	if root == nil || slices.Contains(into.files, file) {
		return
	}
	into.files = append(into.files, file)
	folder, options := path.Dir(file), root.Get("compilerOptions")
	base := path.Join(folder, options.Get("baseUrl").String())
	if options.Get("baseUrl") != nil && into.baseURL == "" {
		into.baseURL = base
	}
	rules := slices.Clone(options.Get("paths").Children())
	slices.SortStableFunc(rules, func(a, b *jsontree.Node) int { return len(b.Key) - len(a.Key) })
	for _, rule := range rules {
		var targets []string
		for _, target := range rule.Children() {
			targets = append(targets, path.Join(base, target.String()))
		}
		into.rules = append(into.rules, alias{rule.Key, targets})
	}
	others := append([]*jsontree.Node{root.Get("extends")}, root.Get("extends").Children()...)
	for _, reference := range root.Get("references").Children() {
		others = append(others, reference.Get("path"))
	}
	for _, other := range others {
		if name := other.String(); strings.HasPrefix(name, ".") || strings.HasPrefix(name, "tsconfig") {
			p.readConfig(path.Join(folder, strings.TrimSuffix(name, ".json")+".json"), into)
		}
	}
}

// readSubpathImports adds the `#name` specifiers that a package.json defines.
func (p *Project) readSubpathImports(file string, into *aliases) {
	rules := slices.Clone(p.json(file).Get("imports").Children())
	slices.SortStableFunc(rules, func(a, b *jsontree.Node) int { return len(b.Key) - len(a.Key) })
	for _, rule := range rules {
		if rule.IsString() {
			into.rules = append(into.rules, alias{rule.Key, []string{path.Join(path.Dir(file), rule.String())}})
		}
	}
	if len(rules) > 0 {
		into.files = append(into.files, file)
	}
}
