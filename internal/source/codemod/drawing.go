package codemod

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/lazy"
	"s2c/internal/source/markup"
	"s2c/internal/source/render"
)

// Drawing is a decoration that lies over its parent.
type Drawing struct {
	// These are pixels, from the corner of the parent's padding box.
	Left, Top, Width, Height float64
	Paths                    []DrawnPath
}

// DrawnPath is an SVG path. Its Paint is a CSS colour, or "" for the colour of the text.
type DrawnPath struct{ Data, Paint string }

// Create adds a file to the project, and reports whether it could have that path.
type Create func(path string, text []byte) bool

// Decorate writes a drawing into parent, after one of its children or first if after is nil: as a
// component in a new file, or in place where the markup has no way to import one.
func Decorate(view *render.View, parent, after *element.Element, d Drawing, create Create) (edit.Patch, error) {
	target, err := gapIn(view, parent, after)
	if err != nil {
		return nil, err
	}
	f := target.file
	if f.Syntax != markup.HTML && (f.Syntax != markup.Vue || len(f.Scripts) == 0 || scriptSetup().Match(f.Text)) {
		for _, folder := range componentFolders(view, f) {
			if patch := d.inFileOf(folder, target, create); patch != nil {
				return patch, nil
			}
		}
	}
	return edit.Patch{f.Path: {target.fill(d.markup(f), "")}}, nil
}

// scriptSetup matches the one kind of script whose imports a Vue template sees.
var scriptSetup = lazy.Regexp(`<script\b[^>]*\bsetup\b`)

// routeFolder matches a path up to a folder in which a new file would be a new page.
var routeFolder = lazy.Regexp(`^(.*?/)??(pages|routes|layouts)/`)

// componentFolders returns where a component that a file uses may go, best first.
func componentFolders(view *render.View, f *markup.File) (folders []string) {
	for _, file := range append([]string{f.Path}, view.Files...) {
		above, _, found := strings.Cut("/"+file, "/components/")
		if found && path.Ext(file) == path.Ext(f.Path) && strings.HasPrefix("/"+f.Path, above+"/") && !routeFolder().MatchString(above+"/") {
			folders = append(folders, path.Join(".", above, "components"))
			break
		}
	}
	if parts := routeFolder().FindStringSubmatch(f.Path); parts != nil && f.Syntax != markup.Svelte {
		return append(folders, parts[1]+"components")
	}
	return append(folders, path.Dir(f.Path))
}

// inFileOf creates the component under the first free name in a folder, and returns its use; nil if it cannot be there.
func (d Drawing) inFileOf(folder string, target gap, create Create) edit.Patch {
	const mostNames = 200
	f := target.file
	for n := 1; n <= mostNames; n++ {
		name := "Drawing"
		if n > 1 {
			name += strconv.Itoa(n)
		}
		if regexp.MustCompile(`\b` + name + `\b`).Match(f.Text) {
			continue
		}
		file := path.Join(folder, name+path.Ext(f.Path))
		patch, err := withComponent(target, name, file)
		if err != nil {
			return nil
		}
		if create(file, []byte(d.component(f, name))) {
			return patch
		}
	}
	return nil
}

func withComponent(target gap, name, file string) (edit.Patch, error) {
	f, use := target.file, target.fill("<"+name+" />", "")
	n := need{name: name, clause: name, from: Specifier(f.Path, file), isNamed: f.Syntax == markup.JSX}
	if f.Syntax == markup.JSX {
		n.from = strings.TrimSuffix(n.from, path.Ext(file))
	}
	if len(f.Scripts) > 0 {
		return withImports(f, []edit.Splice{use}, n)
	}
	block := map[markup.Syntax]string{
		markup.Vue:    "<script setup>\n" + n.statement(nil) + "\n</script>\n\n",
		markup.Svelte: "<script>\n" + indentStep(f) + n.statement(nil) + "\n</script>\n\n",
		markup.Astro:  "---\n" + n.statement(nil) + "\n---\n\n",
	}[f.Syntax]
	start := len(f.Text) - len(bytes.TrimPrefix(f.Text, []byte(edit.BOM)))
	return edit.Patch{f.Path: {edit.Insert(start, strings.ReplaceAll(block, "\n", edit.Newline(f.Text))), use}}, nil
}

// component returns the whole of a file that shows the drawing, laid out like another.
func (d Drawing) component(like *markup.File, name string) string {
	newline, step := edit.Newline(like.Text), indentStep(like)
	lines := []string{d.markup(like)}
	switch like.Syntax {
	case markup.Vue:
		lines = []string{"<template>", step + reindented(d.markup(like), "", step), "</template>"}
	case markup.JSX:
		end := ";"
		if imports := importsIn(like); len(imports) > 0 && !strings.HasSuffix(imports[0].statement.Text(), ";") {
			end = ""
		}
		lines = []string{"export function " + name + "() {", step + "return (", step + step + reindented(d.markup(like), "", step+step), step + ")" + end, "}"}
		// An import of React that only JSX can need tells of the classic runtime.
		if react, ok := importOf(like, "React"); ok && !namesIn(like).isUsed("React", nil) {
			lines = slices.Insert(lines, 0, need{from: react.from, clause: react.node.Text()}.statement(react.statement), "")
		}
	}
	return strings.Join(lines, newline) + newline
}

// markup places the SVG by an inline style, which no rule for its parent's children or for icons outweighs.
func (d Drawing) markup(f *markup.File) string {
	number := func(n float64) string { return element.FormatNumber(n, 1) }
	attr := func(name, value string) string {
		if first, rest, ok := strings.Cut(name, "-"); ok && first == "stroke" && f.Syntax == markup.JSX {
			name = first + pascal(rest)
		}
		return name + `="` + withEntities(value, `"<>{}`) + `"`
	}
	style := attr("style", "position: absolute; left: "+number(d.Left)+"px; top: "+number(d.Top)+"px; width: "+number(d.Width)+"px; height: "+
		number(d.Height)+"px; max-width: none; margin: 0; border: 0; pointer-events: none")
	if f.Syntax == markup.JSX {
		style = strings.TrimSpace(asJSX(" " + style))
	}
	newline, step := edit.Newline(f.Text), indentStep(f)
	text := strings.Join([]string{
		"<svg", attr("aria-hidden", "true"), attr("viewBox", "0 0 "+number(d.Width)+" "+number(d.Height)), attr("overflow", "visible"), attr("fill", "none"),
		attr("stroke", "currentColor"), attr("stroke-width", "3"), attr("stroke-linecap", "round"), attr("stroke-linejoin", "round"), style,
	}, newline+step) + newline + ">"
	for _, p := range d.Paths {
		text += newline + step + "<path "
		if p.Paint != "" {
			text += attr("stroke", p.Paint) + " "
		}
		text += attr("d", p.Data) + " />"
	}
	return text + newline + "</svg>"
}
