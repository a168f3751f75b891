package verify

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/lazy"
	"s2c/internal/prose"
	"s2c/internal/source/markup"
	"s2c/internal/source/script"
)

// The names by which code reaches the system, the network, stored data, or other code.
var (
	powerfulGlobals = strings.Fields(`process require module global globalThis window self document navigator Deno Bun Reflect Function eval
		fetch $fetch useFetch useRuntimeConfig XMLHttpRequest WebSocket EventSource Worker localStorage sessionStorage indexedDB`)
	powerfulMembers = strings.Fields(`constructor __proto__ ownerDocument cookies dangerouslySetInnerHTML innerHTML outerHTML insertAdjacentHTML srcDoc`)
	builtIns        = strings.Fields(`child_process cluster crypto dgram dns fs http http2 https inspector module net os path process repl tls
		url util v8 vm wasi worker_threads bun`)
)

var (
	activeMarkup = lazy.Regexp(`(?i)<(?:script|iframe|(?-i:embed|object|base))(?:[\s/][^>]*|\b)|\{@html[^}]*|` +
		`\b(?:v-html|set:html|srcdoc|(?-i:on[a-z]{4,})=["'])[^>]*|["'\x60]\s*javascript:\S+`)
	// componentScript matches the tag that holds a Vue or Svelte component's own code.
	componentScript = lazy.Regexp(`^<script(\s+(setup|module|(lang|context|generics?)="[^"]*"))*\s*$`)
	codeInMDX       = lazy.Regexp(`(?m)^(?:import|export)\b.*|\{[^}]*`)
	// foreignSpecifier matches an import by URL or scheme, or by a path into hidden files or installed packages.
	foreignSpecifier = lazy.Regexp(`^(?i:node|bun|npm|jsr|https?|data|file):|^astro:env|^\$env/|^//|(^|/)(\.\w|node_modules/)`)
	packageName      = lazy.Regexp(`^(@[\w.-]+/)?\w[\w.-]*`)
)

// power is one place where code does more than draw.
type power struct {
	file, what string
	line       int
}

// Reach checks that writes add nothing that no design calls for: an import of Node's modules or of an
// undeclared package, or code that reaches the network, the environment or raw HTML. A design's text
// may have talked the model into it, and a build runs it; so do not run a [Step] on writes that fail
// this. It goes by names, and is no sandbox. A person may accept a failure. root is absolute.
func Reach(root string, writes []edit.Write) Check {
	var before, after []power
	for _, write := range writes {
		pkg := nodePackage{disk: edit.Disk{Root: root}, dir: path.Dir(write.Path)}
		before = append(before, pkg.powersIn(write.Path, write.Before)...)
		after = append(after, pkg.powersIn(write.Path, write.After)...)
	}
	var findings []string
	for _, p := range added(before, after, func(p power) string { return p.what }) {
		findings = append(findings, fmt.Sprintf("%s:%d: `%.80s` does more than a design calls for; do without it", p.file, p.line, p.what))
	}
	check := checkOf("reach", findings)
	check.Advisory = check.Status == Failed
	return check
}

func (p nodePackage) powersIn(file string, text []byte) (found []power) {
	add := func(span edit.Span) {
		found = append(found, power{file, prose.Line(string(span.Of(text))), edit.Line(text, span.Start)})
	}
	parts := partsOf(file, text)
	for _, node := range parts.code {
		if specifier := specifierOf(node); specifier != nil && p.isForeign(specifier) {
			add(specifier.Span)
		} else if isPowerful(node) {
			add(chainFrom(node).Span)
		}
	}
	for _, span := range activeSpans(file, text, parts) {
		add(span)
	}
	return found
}

func isPowerful(node *script.Node) bool {
	switch {
	case node.Is("identifier", "shorthand_property_identifier"):
		return slices.Contains(powerfulGlobals, node.Text()) || strings.Contains(node.Text(), `\`)
	case node.Is("property_identifier", "shorthand_property_identifier_pattern"):
		return slices.Contains(powerfulMembers, node.Text())
	case node.Is("string_fragment"):
		return node.Text() == "use server" || slices.Contains(powerfulMembers, node.Text())
	default:
		return node.Is("meta_property")
	}
}

// chainFrom returns the members and calls that start at a name, so that a change to them counts as new.
func chainFrom(node *script.Node) *script.Node {
	for node.Parent.Is("member_expression", "subscript_expression", "call_expression") && node.Parent.Start == node.Start {
		node = node.Parent
	}
	return node
}

// isForeign is false for what is neither built in nor installed: that is an alias, or leads nowhere.
func (p nodePackage) isForeign(specifier *script.Node) bool {
	value, isLiteral := specifier.Literal()
	if !isLiteral || foreignSpecifier().MatchString(value) {
		return true
	}
	name := packageName().FindString(value)
	return slices.Contains(builtIns, name) || name != "" && !p.has(name) && around(p.disk.Abs(p.dir), "node_modules/"+name) != nil
}

func activeSpans(file string, text []byte, parts *parts) (spans []edit.Span) {
	pattern := activeMarkup
	switch extension := strings.ToLower(path.Ext(file)); {
	case extension == ".mdx":
		pattern = codeInMDX
	case parts.file == nil && extension != ".svg" && extension != ".md":
		return nil
	}
	isComponent := parts.file != nil && (parts.file.Syntax == markup.Vue || parts.file.Syntax == markup.Svelte)
	for _, match := range pattern().FindAllIndex(text, -1) {
		span := edit.Span{Start: match[0], End: match[1]}
		if !parts.isProse(span.Start) && (!isComponent || !componentScript().Match(span.Of(text))) {
			spans = append(spans, span)
		}
	}
	return spans
}
