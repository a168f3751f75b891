package pages

import (
	"path"
	"slices"
	"strings"

	"s2c/internal/source/render"
	"s2c/internal/source/script"
)

// route is a <Route> tag or a route object, as react-router, vue-router and their like have them.
type route map[string]*script.Node

func tagOf(node *script.Node) *script.Node {
	if node.Is("jsx_element") {
		return node.Get("open_tag")
	}
	return node
}

func isRouteTag(node *script.Node) bool {
	return node.Is("jsx_element", "jsx_self_closing_element") && tagOf(node).Get("name").Text() == "Route"
}

// routeAt returns the members of the route that a node is, or nil.
func routeAt(node *script.Node) route {
	if !node.Is("object") && !isRouteTag(node) {
		return nil
	}
	r := route{}
	for _, member := range tagOf(node).Children {
		if key, ok := member.Key(); ok {
			r[key] = member.Get("value")
		} else if member.Is("jsx_attribute") {
			value := member.Children[len(member.Children)-1]
			if value.Is("jsx_expression") && len(value.Children) > 0 {
				value = value.Children[0]
			}
			r[member.Children[0].Text()] = value
		}
	}
	if node.Is("object") && r["path"] == nil && r["index"] == nil && r["children"] == nil {
		return nil
	}
	return r
}

// shown returns the expression that says what a route shows, or nil.
func (r route) shown() *script.Node {
	for _, key := range []string{"element", "Component", "component", "lazy", "render"} {
		if r[key] != nil {
			return r[key]
		}
	}
	return nil
}

// routes returns a page for every route in a piece of the module, nested in outer.
func (m *module) routes(node *script.Node, outer page) (pages []page) {
	if r := routeAt(node); r != nil {
		step, _ := r["path"].Literal()
		if strings.HasPrefix(step, "/") {
			outer.Route = ""
		}
		outer.Route = path.Join("/", outer.Route, step)
		shown := r.shown()
		if shown == nil && node.Is("jsx_element") {
			shown = shownChild(node)
		}
		if target, ok := m.origin(shown); ok {
			p := outer
			p.File, p.Export, p.At, p.own = target.File, target.Export, target.At, m.ownFiles(target, shown)
			pages = append(pages, p)
			outer = outer.inside(target, p.own)
		}
	}
	for _, child := range node.Children {
		pages = append(pages, m.routes(child, outer)...)
	}
	return pages
}

// shownChild returns the page in <Route><Page /></Route>, or nil.
func shownChild(tag *script.Node) *script.Node {
	if i := slices.IndexFunc(tag.Children[1:], holdsJSX); i >= 0 && !isRouteTag(firstJSX(tag.Children[1+i])) {
		return tag.Children[1+i]
	}
	return nil
}

func (m *module) ownFiles(target render.Target, shown *script.Node) []string {
	if target.File == m.path {
		return m.drawsOn(shown)
	}
	return []string{target.File}
}

// listedPages returns the routes that a module lists. A component that draws around its routes is their layout.
func (m *module) listedPages(outer page) (pages []page) {
	for _, program := range m.scripts {
		for _, statement := range program.Children {
			around := outer
			for name, declaration := range m.declared {
				if statement.Holds(declaration.Span) && isComponentName(name) && drawsAroundRoutes(declaration) {
					around = outer.inside(render.Target{File: m.path, Export: name}, m.drawsOn(declaration))
				}
			}
			pages = append(pages, m.routes(statement, around)...)
		}
	}
	return pages
}

// drawsAroundRoutes reports whether a component has tags that are not the router's own or providers.
func drawsAroundRoutes(node *script.Node) bool {
	if isRouteTag(node) || routeAt(node) != nil {
		return false
	}
	if node.Is("jsx_opening_element", "jsx_self_closing_element") {
		name := node.Get("name").Text()
		plumbing := []string{"Routes", "Router", "Switch", "Provider", "Boundary", "Suspense", "StrictMode"}
		return name != "" && !slices.ContainsFunc(plumbing, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
	}
	return slices.ContainsFunc(node.Children, drawsAroundRoutes)
}
