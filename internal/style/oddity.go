package style

import (
	"strings"

	"s2c/internal/element"
)

// readOddity reads the utilities that bear on a row's facets without being one of its values.
func (d *Dialect) readOddity(c *Class) bool {
	unknown := func(facets Facets) { c.Settings, c.place = Unknown(facets, c.Utility), afterAll }
	inner, isProperty := bracketed(c.Utility)
	painted, _, fades := strings.Cut(c.Utility, "-opacity-")
	switch utility := c.Utility; {
	case isProperty:
		name, value, _ := strings.Cut(inner, ":")
		if c.Settings = d.Declaration(name, value); c.Settings != nil {
			c.Row = cssRow(name)
		}
		if c.Row == nil || d.Legacy {
			c.place = afterAll
		}
	case fades:
		if row := findRow(func(row *Row) bool { return row.Class == painted && row.kind == kindColor }); row != nil && d.Legacy {
			unknown(row.Facets)
		}
	case hasAnyPrefix(utility, "bg-gradient- bg-linear- -bg-linear- bg-radial bg-conic -bg-conic bg-[url( bg-[image: bg-(image: bg-[linear- bg-[radial- bg-[conic- bg-[repeating-"):
		c.Row, c.Settings = RowOf(Backdrop), Unknown(Backdrop, utility)
	case hasAnyPrefix(utility, "inset-shadow- inset-ring") && !d.Legacy:
		unknown(BoxShadow)
	case utility == "border-none", utility == "border-hidden":
		c.Settings, c.place = []Setting{{Facets: Borders}}, afterAll
	case strings.HasPrefix(utility, "grid-flow-col"):
		c.Settings, c.place = []Setting{{Facets: Columns, Value: element.Number(2)}}, afterAll
	case strings.HasPrefix(utility, "flex-") && strings.Contains(utility, "/"):
		unknown(Basis)
	case strings.HasPrefix(utility, "flex-["):
		shorthand, _ := bracketed(utility[len("flex-"):])
		c.Settings = d.Declaration("flex", shorthand)
	case utility == "container":
		c.Settings, c.place = append(Unknown(MaxWidth, utility), Setting{Facets: Width, Value: element.Text(FillContainer)}), beforeAll
	case hasAnyPrefix(utility, "place-items- place-content-"):
		along := strings.Replace(utility[len("place-"):], "content", "justify", 1)
		if k, ok := findKeyword(func(k keyword) bool { return k.class == along }); ok {
			c.Settings, c.place = k.settings(0), beforeAll
		}
	default:
		return false
	}
	return true
}
