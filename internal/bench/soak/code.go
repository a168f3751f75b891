//go:build linux

package main

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"s2c/internal/bench/project"
)

const pixelsPerStep = 4

var (
	noteWords = regexp.MustCompile(`Note \d+`)
	// Each of these has the value as its one group.
	patterns = map[kind]*regexp.Regexp{
		heading: regexp.MustCompile(`<h2[^>]*>\s*([^<]*?)\s*</h2>`),
		title:   regexp.MustCompile(`<h3[^>]*>\s*([^<]*?)\s*</h3>`),
		action:  regexp.MustCompile(`(?s).*<button[^>]*>\s*([^<]*?)\s*</button>`),
		gap:     regexp.MustCompile(`^[^>]* gap-([^ "]+)`),
	}
	lastButton = regexp.MustCompile(`(?s).*\n([ \t]*)<button`)
	errTorn    = errors.New("it is torn")
)

func (found facts) addCard(at fact, titleText, actionText string, gapPixels int) {
	for kind, value := range map[kind]string{title: titleText, action: actionText, gap: strconv.Itoa(gapPixels)} {
		at.kind = kind
		found[at] = value
	}
}

func (found facts) addNotes(at fact, text string) {
	for _, words := range noteWords.FindAllString(text, -1) {
		at.kind, at.name = note, words
		found[at] += "+"
	}
}

// read returns what one file says.
func (s sectionFiles) read(file, text string) (facts, error) {
	found := facts{}
	switch file {
	case project.DesignFile:
		d, err := parseDesign(text)
		if err != nil {
			return nil, errors.Join(errTorn, err)
		}
		return d.facts(), nil
	case project.ThemeFile:
		blocks := strings.Split(text, ".dark")
		for i, block := range blocks {
			for _, name := range tokens {
				found[fact{kind: token, name: name, dark: i > 0}] = strings.ToUpper(group(declarations[name], block))
			}
		}
		return found, ensureWhole(text, len(blocks) == 2 && strings.Contains(text, "--radius-lg"))
	}
	at, parts := fact{section: slices.Index(s, file)}, strings.Split(text, "<article")
	found[fact{kind: heading, section: at.section}] = group(patterns[heading], parts[0])
	for i, card := range parts[1:] {
		at.card = i
		found.addCard(at, group(patterns[title], card), group(patterns[action], card), pixels(group(patterns[gap], card)))
		found.addNotes(at, card)
	}
	return found, ensureWhole(text, len(parts) == 1+cardsPerSection && strings.Count(text, "</section>") == 1)
}

func ensureWhole(text string, hasItsParts bool) error {
	if !hasItsParts || !strings.HasSuffix(text, "\n}\n") {
		return errTorn
	}
	return nil
}

var declarations = func() map[string]*regexp.Regexp {
	byToken := map[string]*regexp.Regexp{}
	for _, name := range tokens {
		byToken[name] = regexp.MustCompile(`--` + name + `: (#\w+);`)
	}
	return byToken
}()

// pixels reads the end of a spacing class: "3" or "[12px]".
func pixels(size string) int {
	if steps, err := strconv.Atoi(size); err == nil {
		return steps * pixelsPerStep
	}
	exact, _ := strconv.Atoi(strings.Trim(size, "[px]"))
	return exact
}

func group(pattern *regexp.Regexp, text string) string {
	if match := pattern.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

func replaceGroup(pattern *regexp.Regexp, text, value string) string {
	if at := pattern.FindStringSubmatchIndex(text); at != nil {
		return text[:at[2]] + value + text[at[3]:]
	}
	return text
}

// setInCode edits the file that holds a fact.
func setInCode(text string, f fact, value string) string {
	if f.kind == token {
		light, dark, _ := strings.Cut(text, ".dark")
		if f.dark {
			return light + ".dark" + replaceGroup(declarations[f.name], dark, value)
		}
		return replaceGroup(declarations[f.name], light, value) + ".dark" + dark
	}
	parts := strings.Split(text, "<article")
	switch card := &parts[1+f.card]; {
	case f.kind == gap:
		size, _ := strconv.Atoi(value)
		*card = replaceGroup(patterns[gap], *card, strconv.Itoa(size/pixelsPerStep))
	case f.kind != note:
		*card = replaceGroup(patterns[f.kind], *card, value)
	case value == "":
		*card = regexp.MustCompile(`\s*<\w+[^>]*>\s*`+f.name+`\s*</\w+>`).ReplaceAllString(*card, "")
	default:
		indent := group(lastButton, *card)
		*card = replaceGroup(lastButton, *card, indent+`<p className="text-sm font-normal text-muted">`+f.name+"</p>\n"+indent)
	}
	return strings.Join(parts, "<article")
}

var (
	indentation = regexp.MustCompile(`(?m)^[ \t]+`)
	textElement = regexp.MustCompile(`(?m)^([ \t]*)(<\w+[^>]*>)\s*([^<\s][^<]*?)\s*(</\w+>)`)
	hexColour   = regexp.MustCompile(`#\w{6}`)
)

// reformat rewrites a file in one of two styles, and changes no fact.
func reformat(file, text string, airy bool) (string, error) {
	indent, layout, spell := "  ", "$1$2$3$4", strings.ToUpper
	if airy {
		indent, layout, spell = "\t", "$1$2\n$1\t$3\n$1$4", strings.ToLower
	}
	if file == project.DesignFile {
		d, err := parseDesign(text)
		if err != nil {
			return "", err
		}
		return d.encode(indent)
	}
	text = indentation.ReplaceAllStringFunc(text, strings.NewReplacer("  ", indent, "\t", indent).Replace)
	return hexColour.ReplaceAllStringFunc(textElement.ReplaceAllString(text, layout), spell), nil
}
