package stamp

import (
	"slices"
	"strings"

	"s2c/internal/source/markup"
)

// shownTags are the HTML and SVG elements that can be pointed at. A lower-case name is no proof
// of a DOM element: react-three-fiber reads data-s2c on its <mesh> as a path into the object, and throws.
var shownTags = strings.Fields(`
	a abbr address article aside b bdi bdo blockquote body button canvas caption cite code data dd del details
	dfn dialog div dl dt em embed fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr i
	iframe img input ins kbd label legend li main mark menu meter nav object ol optgroup option output p picture
	pre progress q rp rt ruby s samp search section select small span strong sub summary sup svg table tbody td
	textarea tfoot th thead time tr u ul var video`)

// drawingTags are SVG's, but also the names of objects in three.js, Pixi and the like.
var drawingTags = strings.Fields(`circle ellipse foreignObject g image line path polygon polyline rect text textPath tspan use`)

// isDOM reports whether a node is certain to become an element that the page can show.
func isDOM(file *markup.File, node *markup.Node) bool {
	switch {
	case node.Kind != markup.Element:
		return false
	case node.Tag == "audio": // three.js has one too, with no controls
		return node.Attr("controls") != nil
	case slices.Contains(drawingTags, node.Tag):
		return isInDrawing(file, node)
	default:
		return slices.Contains(shownTags, node.Tag)
	}
}

func isInDrawing(file *markup.File, node *markup.Node) bool {
	for ; node != nil; node = file.Around(node) {
		if node.Tag == "svg" || node.Tag == "g" {
			return true
		}
	}
	return false
}
