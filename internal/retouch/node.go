package retouch

import (
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/lazy"
	"s2c/internal/page"
	"s2c/internal/source/markup"
	"s2c/internal/source/render"
	"s2c/internal/source/styling"
)

// node is a DOM element, ready to be compared with source.
type node struct {
	page.Node
	mark
	// classes are without those that tools add.
	classes []string
	words   wording
}

// addedByTools matches the classes of scoped styles, routers, transitions and icon sets.
var addedByTools = lazy.Regexp(`^(svelte-|s-[\w-]{12}$|astro-|jsx-|sc-|css-|router-link-|nuxt-link-|aos-|lucide|__)|-(enter|leave)(-\w+)?$`)

// setByScripts matches the classes that scripts commonly put on a tag.
var setByScripts = lazy.Regexp(`^(is-.*|active|visible|in-view|show|open|scrolled|revealed|loaded|dark|light)$`)

func newNode(dom page.Node, m mark) node {
	dom.Tag = strings.ToLower(dom.Tag)
	return node{dom, m, slices.DeleteFunc(strings.Fields(dom.Classes), addedByTools().MatchString), wordingOf(dom.Text)}
}

// isForeign reports whether an element is a library's component, whose DOM is not known.
func isForeign(e *element.Element) bool {
	return e.Source.Tag != strings.ToLower(e.Source.Tag) || strings.ContainsAny(e.Source.Tag, ".-")
}

// knownTag returns the DOM tag of an element, or "" if that cannot be told.
func knownTag(e *element.Element) string {
	switch tag := e.Source.Tag; tag {
	case "Link", "NavLink", "RouterLink", "NuxtLink", "router-link", "nuxt-link":
		return "a"
	case "Image", "NuxtImg":
		return "img"
	default:
		if isForeign(e) {
			return ""
		}
		return tag
	}
}

func (n node) hasTagOf(e *element.Element) bool {
	switch e.Kind {
	case element.KindText:
		return false
	case element.KindBox:
		return knownTag(e) == n.Tag || knownTag(e) == "" && n.Tag != "svg"
	default:
		return e.Source.Tag == n.Tag || n.Tag == "svg" && (isForeign(e) || e.Source.Tag == "i") || isForeign(e) && (n.Tag == "span" || n.Tag == "i")
	}
}

// likeness returns how much of the node's stamp, id and classes an element accounts for, and whether it can be that node at all.
func (n node) likeness(view *render.View, e *element.Element) (int, bool) {
	trace := view.Traces[e]
	if trace == nil || e.Kind == element.KindText || n.file != "" && !n.names(e, trace) {
		return 0, false
	}
	if !n.isCurrent && !n.hasTagOf(e) || trace.ID != "" && trace.ID != n.ID {
		return 0, false
	}
	count, fits := n.classesOf(e, trace)
	if trace.ID != "" {
		count++
	} else if n.ID != "" && !n.isCurrent && !isForeign(e) && trace.Markup.Attr("id") == nil && !takesAnything(trace) {
		return 0, false
	}
	if n.isCurrent {
		count++
	}
	return count, fits
}

// takesAnything reports whether a tag may be handed attributes that are not written on it.
func takesAnything(trace *render.Trace) bool {
	return trace.Markup.Attr("...") != nil || trace.File.Syntax == markup.Vue && len(trace.Calls) > 0 && trace.Calls[0].IsRoot
}

// classesOf counts the node's classes that a tag's source gives, and reports whether it can give just those.
func (n node) classesOf(e *element.Element, trace *render.Trace) (count int, fits bool) {
	// Styled components and libraries add classes of their own.
	isOpen := isForeign(e) || e.Kind == element.KindIcon || len(trace.CSS) > 0 && trace.Markup.Tag != e.Source.Tag
	var written, missing []string
	for _, piece := range trace.Classes {
		isOpen = isOpen || piece.Runtime
		for class := range strings.FieldsSeq(piece.Text) {
			if written = append(written, class); !piece.Maybe && !piece.Runtime && !slices.Contains(n.classes, class) &&
				!addedByTools().MatchString(class) && !setByScripts().MatchString(class) {
				missing = append(missing, class)
			}
		}
	}
	unexplained := 0
	for _, class := range n.classes {
		switch {
		case slices.Contains(written, class), slices.ContainsFunc(trace.Modules, func(m render.ModuleClass) bool { return isMadeFrom(class, m.Name) }):
			count++
		case !setByScripts().MatchString(class):
			unexplained++
		}
	}
	// Tailwind-merge drops a class only for a later one, and so never the last.
	isMerged := len(missing) > 0 && len(missing) <= 2*count && missing[len(missing)-1] != written[len(written)-1] && styling.Merges(trace)
	// A build may hash a module's class beyond recognition, which only a stamp makes up for.
	isHashed := n.isCurrent && unexplained <= len(trace.Modules)
	return count, (len(missing) == 0 || isMerged) && (isOpen || unexplained == 0 || isHashed)
}

// isMadeFrom reports whether a class is what Vite, Next or webpack make of a CSS module's name.
func isMadeFrom(class, name string) bool {
	plain := func(text string) string { return "_" + strings.ToLower(strings.ReplaceAll(text, "-", "")) + "_" }
	return strings.Contains(class, "_") && strings.Contains(plain(class), plain(name))
}

// runtimeClasses returns the node's classes that a tag's source does not give for certain.
func (n node) runtimeClasses(trace *render.Trace) []string {
	return slices.DeleteFunc(slices.Clone(n.classes), func(class string) bool {
		return slices.ContainsFunc(trace.Classes, func(p render.Piece) bool { return !p.Maybe && slices.Contains(strings.Fields(p.Text), class) }) ||
			slices.ContainsFunc(trace.Modules, func(m render.ModuleClass) bool { return !m.Maybe && isMadeFrom(class, m.Name) })
	})
}
