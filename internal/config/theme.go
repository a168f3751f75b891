package config

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"

	"s2c/internal/edit"
)

// themeSelectors begin the selectors that style a whole page.
var themeSelectors = []string{":root", ":host", ":where(", "html", "body", ".dark", ".light", ".theme", "[data-"}

// isThemeStylesheet reports whether path is a readable source file, rather than
// a minified bundle, that declares a theme.
func isThemeStylesheet(path string) bool {
	if strings.HasSuffix(strings.ToLower(path), ".min.css") {
		return false
	}
	text, err := edit.ReadSettings(path)
	return err == nil && declaresTheme(string(text))
}

// declaresTheme reports whether a stylesheet declares a custom property for the
// whole page, as opposed to one that is private to a component.
func declaresTheme(stylesheet string) bool {
	lexer := css.NewLexer(parse.NewInputString(strings.TrimPrefix(stylesheet, edit.BOM)))
	var open []string // the preludes of the blocks around this point
	var statement strings.Builder
	var previous css.TokenType
	for {
		token, text := lexer.Next()
		switch token {
		case css.ErrorToken:
			return false
		case css.CommentToken:
			continue
		case css.WhitespaceToken:
			statement.Write(text)
			continue
		case css.LeftBraceToken:
			open = append(open, statement.String())
			statement.Reset()
		case css.RightBraceToken:
			open = open[:max(len(open)-1, 0)]
			statement.Reset()
		case css.SemicolonToken:
			statement.Reset()
		default:
			statement.Write(text)
		}
		if previous == css.CustomPropertyNameToken && token == css.ColonToken && slices.ContainsFunc(open, opensTheme) {
			return true
		}
		previous = token
	}
}

func opensTheme(prelude string) bool {
	if strings.Contains(prelude, "@theme") || strings.Contains(prelude, "@plugin") {
		return true
	}
	for selector := range strings.SplitSeq(prelude, ",") {
		// What is styled comes last: ".dark .card" is a card.
		selector = strings.TrimSpace(selector)
		subject := selector[strings.LastIndexAny(selector, " \t\n")+1:]
		if slices.ContainsFunc(themeSelectors, func(start string) bool { return strings.HasPrefix(subject, start) }) {
			return true
		}
	}
	return false
}
