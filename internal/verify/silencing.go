package verify

import (
	"fmt"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/lazy"
	"s2c/internal/prose"
	"s2c/internal/source/markup"
	"s2c/internal/source/script"
	"s2c/internal/source/tokens"
)

// directive matches a comment that turns a checker off, and captures it up to its reason or its end.
var directive = lazy.Regexp(`(?m)(?://|/\*|<!--|^)[\s/*]*((?:` + strings.Join([]string{
	`@ts-(?:ignore|expect-error|nocheck)`, `@vue-(?:ignore|skip|expect-error)`, `\$Flow(?:FixMe|Ignore|ExpectedError)`,
	`(?:eslint|oxlint|stylelint|tslint)[-:]disable`, `(?:biome|svelte|deno-lint|prettier)-ignore`,
	`eslint\s+["']?[\w@/-]+["']?\s*:[\s["']*(?:off|warn|error|[012])\b`, `@type\s*\{\s*(?:any|\*)\s*\}`,
}, "|") + `).*?)\s*(?:\*/|-->| -- |$)`)

// lineDirective matches the directives that reach one line or node, and not the rest of their file.
var lineDirective = lazy.Regexp(`^(@ts-ignore|@ts-expect|@vue|@type|\$Flow|\S+-line\b|\S+-ignore(\s|$))`)

// silencer is one place where a checker is told to look away.
type silencer struct {
	file, what string
	// subject is what it applies to, by a name that stays the same when it moves.
	subject string
	line    int
	// context is its line and the next, which tell it from others like it.
	context string
}

// Silencing checks that writes add nothing that turns a checker off. What only moved,
// within a file or to another, is not added.
func Silencing(writes []edit.Write) Check {
	var before, after []silencer
	for _, write := range writes {
		before = append(before, silencersIn(write.Path, write.Before)...)
		after = append(after, silencersIn(write.Path, write.After)...)
	}
	loosely := func(s silencer) string { return s.what + "\n" + s.subject }
	strictly := func(s silencer) string { return loosely(s) + "\n" + s.file + "\n" + s.context }
	var findings []string
	for _, s := range added(before, after, strictly, loosely) {
		findings = append(findings, fmt.Sprintf("%s:%d: `%s` silences a checker; fix the cause instead", s.file, s.line, s.what))
	}
	return checkOf("silencing", findings)
}

func silencersIn(file string, text []byte) (found []silencer) {
	if !markup.Handles(file) && !tokens.IsStylesheet(file) {
		return nil
	}
	add := func(at int, what, subject string) {
		lines := strings.SplitN(string(text[edit.LineStart(text, at):]), "\n", 3)
		context := prose.Line(strings.Join(lines[:min(2, len(lines))], " "))
		found = append(found, silencer{file, what, subject, edit.Line(text, at), context})
	}
	parts := partsOf(file, text)
	for _, match := range directive().FindAllSubmatchIndex(text, -1) {
		span := edit.Span{Start: match[2], End: match[3]}
		switch what := prose.Line(string(span.Of(text))); {
		case parts.isProse(span.Start):
		case lineDirective().MatchString(what):
			add(span.Start, what, "")
		default:
			add(span.Start, what, file)
		}
	}
	for _, node := range parts.code {
		if what := escapeFromTypes(node); what != "" {
			add(node.Start, what, subjectOf(node))
		}
	}
	slices.SortStableFunc(found, func(a, b silencer) int { return a.line - b.line })
	return found
}

// escapeFromTypes names the way in which a type gets around the type checker, if it does.
func escapeFromTypes(node *script.Node) string {
	if !node.Is("predefined_type") {
		return ""
	}
	switch name := node.Text(); {
	case name == "any":
		return name
	case name == "never" && node.Parent.Is("as_expression"):
		return "as never"
	case name == "unknown" && node.Parent.Is("as_expression"):
		outer := node.Parent.Parent
		for outer.Is("parenthesized_expression") {
			outer = outer.Parent
		}
		if outer.Is("as_expression") {
			return "as unknown as"
		}
	}
	return ""
}

// subjectOf returns the first name in the declaration or expression that a type belongs to.
func subjectOf(typ *script.Node) string {
	owner := typ
	for owner.Parent != nil && (strings.HasSuffix(owner.Kind, "_type") || owner.Is("type_annotation", "type_arguments")) {
		owner = owner.Parent
	}
	for node := range owner.All() {
		if strings.Contains(node.Kind, "identifier") {
			return node.Text()
		}
	}
	return ""
}
