package style

// kind is how a row's values are read and spelt.
type kind uint8

const (
	kindKeyword kind = iota
	kindColor
	kindSpace
	kindSize
	kindRadius
	kindLine
	kindOpacity
	kindShadow
	kindFamily
	kindFontSize
	kindWeight
	kindLeading
	kindTracking
	kindCount
)

// namespaces are the prefixes of the theme's tokens that give classes of each kind their names.
var namespaces = [...][]string{
	kindColor: {"color"}, kindSpace: {"spacing"}, kindSize: {"spacing", "container"}, kindRadius: {"radius"},
	kindLine: {"border-width"}, kindOpacity: {"opacity"}, kindShadow: {"shadow"}, kindFamily: {"font"},
	kindFontSize: {"text"}, kindWeight: {"font-weight"}, kindLeading: {"leading"}, kindTracking: {"tracking"}, kindCount: nil,
}

// Row ties a CSS property and a Tailwind prefix to the facets that they set. Either may be missing.
type Row struct {
	CSS, Class string
	Facets     Facets
	kind       kind
}

// rows is the property table. Of rows with one prefix, the first that can read a value
// takes it; of rows with the same facets, the first is the one that is written.
var rows = []Row{
	{"background-color", "bg", Background, kindColor},
	{"color", "text", Color, kindColor},
	{"border-color", "border", BorderColor, kindColor},
	{"border-inline-color", "border-x", LeftColor | RightColor, kindColor},
	{"border-block-color", "border-y", TopColor | BottomColor, kindColor},
	{"border-top-color", "border-t", TopColor, kindColor},
	{"border-right-color", "border-r", RightColor, kindColor},
	{"border-bottom-color", "border-b", BottomColor, kindColor},
	{"border-left-color", "border-l", LeftColor, kindColor},
	{"border-inline-start-color", "border-s", LeftColor, kindColor},
	{"border-inline-end-color", "border-e", RightColor, kindColor},
	{"border-block-start-color", "border-bs", TopColor, kindColor},
	{"border-block-end-color", "border-be", BottomColor, kindColor},
	{"border-width", "border", Borders, kindLine},
	{"border-inline-width", "border-x", BorderLeft | BorderRight, kindLine},
	{"border-block-width", "border-y", BorderTop | BorderBottom, kindLine},
	{"border-top-width", "border-t", BorderTop, kindLine},
	{"border-right-width", "border-r", BorderRight, kindLine},
	{"border-bottom-width", "border-b", BorderBottom, kindLine},
	{"border-left-width", "border-l", BorderLeft, kindLine},
	{"border-inline-start-width", "border-s", BorderLeft, kindLine},
	{"border-inline-end-width", "border-e", BorderRight, kindLine},
	{"border-block-start-width", "border-bs", BorderTop, kindLine},
	{"border-block-end-width", "border-be", BorderBottom, kindLine},
	{"", "ring", RingColor, kindColor},
	{"", "ring", RingWidth, kindLine},
	{"border-radius", "rounded", Corners, kindRadius},
	{"", "rounded-t", TopLeft | TopRight, kindRadius},
	{"", "rounded-b", BottomLeft | BottomRight, kindRadius},
	{"", "rounded-l", TopLeft | BottomLeft, kindRadius},
	{"", "rounded-r", TopRight | BottomRight, kindRadius},
	{"border-top-left-radius", "rounded-tl", TopLeft, kindRadius},
	{"border-top-right-radius", "rounded-tr", TopRight, kindRadius},
	{"border-bottom-right-radius", "rounded-br", BottomRight, kindRadius},
	{"border-bottom-left-radius", "rounded-bl", BottomLeft, kindRadius},
	{"", "rounded-s", TopLeft | BottomLeft, kindRadius},
	{"", "rounded-e", TopRight | BottomRight, kindRadius},
	{"border-start-start-radius", "rounded-ss", TopLeft, kindRadius},
	{"border-start-end-radius", "rounded-se", TopRight, kindRadius},
	{"border-end-end-radius", "rounded-ee", BottomRight, kindRadius},
	{"border-end-start-radius", "rounded-es", BottomLeft, kindRadius},
	{"padding", "p", Paddings, kindSpace},
	{"padding-inline", "px", PaddingLeft | PaddingRight, kindSpace},
	{"padding-block", "py", PaddingTop | PaddingBottom, kindSpace},
	{"padding-top", "pt", PaddingTop, kindSpace},
	{"padding-right", "pr", PaddingRight, kindSpace},
	{"padding-bottom", "pb", PaddingBottom, kindSpace},
	{"padding-left", "pl", PaddingLeft, kindSpace},
	{"padding-inline-start", "ps", PaddingLeft, kindSpace},
	{"padding-inline-end", "pe", PaddingRight, kindSpace},
	{"padding-block-start", "pbs", PaddingTop, kindSpace},
	{"padding-block-end", "pbe", PaddingBottom, kindSpace},
	{"margin", "m", Margins, kindSpace},
	{"margin-inline", "mx", MarginLeft | MarginRight, kindSpace},
	{"margin-block", "my", MarginTop | MarginBottom, kindSpace},
	{"margin-top", "mt", MarginTop, kindSpace},
	{"margin-right", "mr", MarginRight, kindSpace},
	{"margin-bottom", "mb", MarginBottom, kindSpace},
	{"margin-left", "ml", MarginLeft, kindSpace},
	{"margin-inline-start", "ms", MarginLeft, kindSpace},
	{"margin-inline-end", "me", MarginRight, kindSpace},
	{"margin-block-start", "mbs", MarginTop, kindSpace},
	{"margin-block-end", "mbe", MarginBottom, kindSpace},
	{"gap", "gap", Gaps, kindSpace},
	{"column-gap", "gap-x", ColumnGap, kindSpace},
	{"row-gap", "gap-y", RowGap, kindSpace},
	{"", "space-x", SpaceX, kindSpace},
	{"", "space-y", SpaceY, kindSpace},
	{"", "size", Width | Height, kindSize},
	{"height", "h", Height, kindSize},
	{"width", "w", Width, kindSize},
	{"max-width", "max-w", MaxWidth, kindSize},
	{"max-height", "max-h", MaxHeight, kindSize},
	{"min-width", "min-w", MinWidth, kindSize},
	{"min-height", "min-h", MinHeight, kindSize},
	{"inline-size", "inline", Width, kindSize},
	{"block-size", "block", Height, kindSize},
	{"max-inline-size", "max-inline", MaxWidth, kindSize},
	{"max-block-size", "max-block", MaxHeight, kindSize},
	{"min-inline-size", "min-inline", MinWidth, kindSize},
	{"min-block-size", "min-block", MinHeight, kindSize},
	{"flex-basis", "basis", Basis, kindSize},
	{"opacity", "opacity", Opacity, kindOpacity},
	{"box-shadow", "shadow", BoxShadow, kindShadow},
	{"font-weight", "font", FontWeight, kindWeight},
	{"font-family", "font", FontFamily, kindFamily},
	{"font-size", "text", FontSize, kindFontSize},
	{"line-height", "leading", LineHeight, kindLeading},
	{"letter-spacing", "tracking", LetterSpacing, kindTracking},
	{"grid-template-columns", "grid-cols", Columns, kindCount},
	{"flex", "flex", Grow, kindCount},
	{"flex-grow", "grow", Grow, kindCount},
	{"", "flex-grow", Grow, kindCount},
	{"display", "", Shown, kindKeyword},
	{"display", "", Display, kindKeyword},
	{"visibility", "", Visibility, kindKeyword},
	{"position", "", Position, kindKeyword},
	{"flex-direction", "", Direction, kindKeyword},
	{"justify-content", "", Justify, kindKeyword},
	{"align-items", "", Align, kindKeyword},
	{"text-align", "", TextAlign, kindKeyword},
	{"text-transform", "", TextTransform, kindKeyword},
	{"background-image", "", Backdrop, kindKeyword},
}

// keyword is one word in its three spellings.
type keyword struct {
	facet              Facets
	design, css, class string
}

// keywords are in the order in which Tailwind 3 writes their classes. Of those with one word in
// the design, the first is the one that s2c writes.
var keywords = []keyword{
	{Display, "block", "block", "block"},
	{Display, "inline", "inline-block", "inline-block"},
	{Display, "inline", "inline", "inline"},
	{Display, "flex", "flex", "flex"},
	{Display, "flex", "inline-flex", "inline-flex"},
	{Display, "block", "table", "table"},
	{Display, "block", "table-cell", "table-cell"},
	{Display, "inline", "table-row", "table-row"},
	{Display, "block", "flow-root", "flow-root"},
	{Display, "grid", "grid", "grid"},
	{Display, "grid", "inline-grid", "inline-grid"},
	{Display, "block", "contents", "contents"},
	{Display, "block", "list-item", "list-item"},
	{Shown, "false", "none", "hidden"},
	{Visibility, "true", "visible", "visible"},
	{Visibility, "false", "hidden", "invisible"},
	{Visibility, "false", "collapse", "collapse"},
	{Visibility, "false", "", "sr-only"},
	{Visibility, "true", "", "not-sr-only"},
	{Position, "flow", "static", "static"},
	{Position, "absolute", "absolute", "absolute"},
	{Position, "absolute", "fixed", "fixed"},
	{Position, "flow", "relative", "relative"},
	{Position, "flow", "sticky", "sticky"},
	{Direction, "horizontal", "row", "flex-row"},
	{Direction, "horizontal", "row-reverse", "flex-row-reverse"},
	{Direction, "vertical", "column", "flex-col"},
	{Direction, "vertical", "column-reverse", "flex-col-reverse"},
	{Justify, "start", "flex-start", "justify-start"},
	{Justify, "start", "start", "justify-normal"},
	{Justify, "end", "flex-end", "justify-end"},
	{Justify, "end", "end", ""},
	{Justify, "end", "safe flex-end", "justify-end-safe"},
	{Justify, "center", "center", "justify-center"},
	{Justify, "center", "safe center", "justify-center-safe"},
	{Justify, "space_between", "space-between", "justify-between"},
	{Justify, "space_around", "space-around", "justify-around"},
	{Justify, "space_around", "space-evenly", "justify-evenly"},
	{Justify, "start", "stretch", "justify-stretch"},
	{Align, "start", "flex-start", "items-start"},
	{Align, "start", "start", ""},
	{Align, "end", "flex-end", "items-end"},
	{Align, "end", "safe flex-end", "items-end-safe"},
	{Align, "end", "end", ""},
	{Align, "center", "center", "items-center"},
	{Align, "center", "safe center", "items-center-safe"},
	{Align, "baseline", "baseline", "items-baseline"},
	{Align, "baseline", "last baseline", "items-baseline-last"},
	{Align, "start", "stretch", "items-stretch"},
	{TextAlign, "left", "left", "text-left"},
	{TextAlign, "center", "center", "text-center"},
	{TextAlign, "right", "right", "text-right"},
	{TextAlign, "justify", "justify", "text-justify"},
	{TextAlign, "left", "start", "text-start"},
	{TextAlign, "right", "end", "text-end"},
	{TextTransform, "uppercase", "uppercase", "uppercase"},
	{TextTransform, "lowercase", "lowercase", "lowercase"},
	{TextTransform, "capitalize", "capitalize", "capitalize"},
	{TextTransform, "", "none", "normal-case"},
	{Backdrop, "", "none", "bg-none"},
}

// RowOf returns the row that sets exactly the facets, or nil.
func RowOf(facets Facets) *Row {
	return findRow(func(row *Row) bool { return row.Facets == facets })
}

func findRow(is func(*Row) bool) *Row {
	for i := range rows {
		if is(&rows[i]) {
			return &rows[i]
		}
	}
	return nil
}

func findKeyword(is func(keyword) bool) (keyword, bool) {
	for _, k := range keywords {
		if is(k) {
			return k, true
		}
	}
	return keyword{}, false
}
