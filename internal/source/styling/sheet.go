package styling

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/source/css"
	"s2c/internal/source/markup"
	"s2c/internal/source/tokens"
	"s2c/internal/style"
)

// mostSelectors bounds what nested lists of selectors multiply out to.
const mostSelectors = 64

type sheetKey struct {
	path  string
	block int // which <style> of the file, from 1
}

// sheet is a stylesheet or a <style> element. One that cannot be read has no rules.
type sheet struct {
	path           string
	text           []byte
	scoped, module bool
	rules          []*rule
	imports        []string
	tailwind       bool
	// variables says of each custom property whether a @theme declares it.
	variables map[string]bool
}

// rule is a block of declarations under one of its selectors.
type rule struct {
	*css.Rule
	id       int
	sheet    *sheet
	selector selector
	nesting
}

// nesting is what the blocks around a rule say.
type nesting struct {
	selectors []string
	media     []string
	layered   bool
	isMixedIn bool
}

func (s *Styler) stylesheet(file string) *sheet {
	if s.files[file] == nil {
		text, _ := s.read(file)
		s.files[file] = s.cache.sheet(sheetKey{path: file}, text, markup.Style{Span: edit.Span{End: len(text)}})
	}
	return s.files[file]
}

func (c *Cache) sheet(key sheetKey, text []byte, block markup.Style) *sheet {
	if known := c.sheets[key]; known != nil && bytes.Equal(known.text, text) {
		return known
	}
	s := &sheet{path: key.path, text: text, scoped: block.Scoped, variables: map[string]bool{}}
	s.module = block.IsModule || strings.Contains(key.path, ".module.")
	if root, err := css.Parse(text, block.Span); err == nil {
		s.readStatements(root)
		c.readRules(s, root, nesting{})
	}
	if c.sheets == nil {
		c.sheets = map[sheetKey]*sheet{}
	}
	c.sheets[key] = s
	return s
}

func (s *sheet) readStatements(root *css.Rule) {
	for block := range root.All() {
		themed := strings.HasPrefix(block.Prelude, "@theme")
		s.tailwind = s.tailwind || themed
		for _, d := range block.Declarations {
			if name, ok := strings.CutPrefix(d.Name, "--"); ok {
				s.variables[name] = s.variables[name] || themed
			}
			s.tailwind = s.tailwind || d.Name == "@tailwind" || d.Name == "@apply" || d.Name == "@import" && strings.Contains(d.Value, "tailwindcss")
			if words := strings.Fields(d.Value); d.Name == "@import" && len(words) > 0 && !strings.Contains(d.Value, "//") {
				s.imports = append(s.imports, path.Join(path.Dir(s.path), strings.Trim(strings.TrimPrefix(words[0], "url("), `"')`)))
			}
		}
	}
}

func (c *Cache) readRules(s *sheet, block *css.Rule, in nesting) {
	matters := func(d *css.Declaration) bool {
		return d.Name == "@apply" || d.Name == "@include" || style.Declared(d.Name) != 0
	}
	if slices.ContainsFunc(block.Declarations, matters) || s.module {
		for _, text := range in.selectors {
			if parsed, ok := parseSelector(text); ok {
				c.rules++
				s.rules = append(s.rules, &rule{block, c.rules, s, parsed, in})
			}
		}
	}
	for _, inner := range block.Rules {
		if within, ok := in.enter(inner.Prelude); ok {
			c.readRules(s, inner, within)
		}
	}
}

// enter returns the nesting inside a block, unless its rules never hold by themselves.
func (n nesting) enter(prelude string) (nesting, bool) {
	switch keyword, rest, _ := strings.Cut(prelude, " "); {
	case strings.HasPrefix(keyword, "@media"):
		n.media = append(slices.Clip(n.media), strings.TrimPrefix(prelude, "@media"))
	case keyword == "@layer":
		n.layered = true
	case keyword == "@utility":
		n.layered, n.selectors = true, []string{"." + rest}
	case keyword == "@include": // a mixin's block, mostly a breakpoint, which only compiling would tell
		n.isMixedIn = true
		return n, !strings.Contains(rest, "hover") && !strings.Contains(rest, "focus")
	case strings.HasPrefix(keyword, "@"):
		return n, keyword == "@supports" && !strings.HasPrefix(rest, "not")
	case n.selectors == nil:
		n.selectors = style.Split(prelude, ",")
	default:
		var joined []string
		for _, inner := range style.Split(prelude, ",") {
			if !strings.Contains(inner, "&") {
				inner = "& " + inner
			}
			for _, outer := range n.selectors {
				joined = append(joined, strings.ReplaceAll(inner, "&", outer))
			}
		}
		const longest = 1000
		n.selectors = joined
		return n, len(joined) <= mostSelectors && !slices.ContainsFunc(joined, func(text string) bool { return len(text) > longest })
	}
	return n, true
}

// gatherSheets lists the view's sheets in the order of the cascade.
func (p *pass) gatherSheets(files []*markup.File) {
	seen := map[string]bool{}
	var add func(file string)
	add = func(file string) {
		if !seen[file] && tokens.IsStylesheet(file) {
			seen[file] = true
			s := p.stylesheet(file)
			for _, imported := range s.imports {
				add(imported)
			}
			p.sheets = append(p.sheets, s)
		}
	}
	// An app loads its global sheets far from any page; an HTML page names its own.
	if len(files) == 0 || files[0].Syntax != markup.HTML {
		for _, file := range p.tokens.Files() {
			add(file)
		}
	}
	for _, file := range p.view.Sheets {
		add(file)
	}
	for _, file := range files {
		if file.Syntax == markup.HTML {
			for _, linked := range p.linkedSheets(nil, file.Path, file.Template) {
				add(linked)
			}
		}
	}
	var modules []string
	for _, trace := range p.view.Traces {
		for _, class := range trace.Modules {
			modules = appendNew(modules, class.Sheet)
		}
	}
	slices.Sort(modules)
	for _, file := range modules {
		add(file)
	}
	for _, file := range files {
		for i, block := range file.Styles {
			p.sheets = append(p.sheets, p.cache.sheet(sheetKey{file.Path, i + 1}, file.Text, block))
		}
	}
}

// linkedSheets appends the files that the <link> tags of an HTML page name.
func (p *pass) linkedSheets(found []string, page string, node *markup.Node) []string {
	if href, _, _ := strings.Cut(attributeText(node, "href"), "?"); node.Tag == "link" && !strings.Contains(href, "//") {
		folder := path.Dir(page)
		for strings.HasPrefix(href, "/") && folder != path.Dir(folder) && len(p.stylesheet(path.Join(folder, href)).text) == 0 {
			folder = path.Dir(folder) // the site's root is the page's folder or one above it
		}
		return append(found, path.Join(folder, href))
	}
	for _, child := range node.Children {
		found = p.linkedSheets(found, page, child)
	}
	return found
}

// ruleIndex has the rules of some sheets that hold in a viewport.
type ruleIndex struct {
	of []*sheet
	// rules are by what their subject must be, and byClass by a whole string of classes.
	rules, byClass map[string][]*rule
}

func (p *pass) indexRules() {
	if i := slices.IndexFunc(p.indexes, func(known *ruleIndex) bool { return slices.Equal(known.of, p.sheets) }); i >= 0 {
		p.ruleIndex = p.indexes[i]
		return
	}
	p.ruleIndex = &ruleIndex{p.sheets, map[string][]*rule{}, map[string][]*rule{}}
	p.indexes = append([]*ruleIndex{p.ruleIndex}, p.indexes[:min(len(p.indexes), mostIndexes-1)]...)
	for _, s := range p.sheets {
		for _, r := range s.rules {
			if p.mediaHold(r.media) {
				key := r.selector.subject().key()
				p.rules[key] = append(p.rules[key], r)
			}
		}
	}
}
