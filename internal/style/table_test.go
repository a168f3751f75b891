package style

import (
	"cmp"
	"strings"
	"testing"

	"s2c/internal/element"
)

func testDialect(legacy bool) *Dialect {
	raw := map[string]string{}
	d := &Dialect{
		Tokens: &element.Tokens{}, Rem: RootFontSize, Legacy: legacy, Plain: map[string]bool{"primary": true, "ink": true, "color-loose": true},
		Raw: func(name string, _ element.Theme) string { return raw[name] },
	}
	add := func(name, text string, value element.Value) {
		raw[name] = text
		d.Tokens.Add(name, element.Entry{Value: value})
	}
	add("primary", "#123456", hex("#123456"))
	add("ink", "0 100% 50%", hex("#FF0000"))
	add("color-loose", "#010101", hex("#010101"))
	add("color-primary", "var(--primary)", element.Value{Ref: "primary"})
	add("text-body-l", "1.0625rem", element.Number(17))
	add("radius-card", "10px", element.Number(10))
	add("font-display", `"Playfair Display", serif`, element.Text("Playfair Display"))
	add("shadow-card", "0 2px 4px #0003", element.Opaque("0 2px 4px #0003"))
	add("breakpoint-tablet", "900px", element.Number(900))
	return d
}

// describe spells settings as `class-or-property=value`, by the row of each.
func describe(settings []Setting) string {
	var parts []string
	for _, s := range settings {
		row := cmp.Or(RowOf(s.Facets), &Row{CSS: "several"})
		text := cmp.Or(row.Class, row.CSS) + "=" + s.Value.Text
		if s.Value.Type == element.TypeOpaque {
			text = cmp.Or(row.Class, row.CSS) + "=?"
		}
		if s.Relative {
			text += "em"
		}
		if s.Value.Ref != "" {
			text += "$" + s.Value.Ref
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, " ")
}

func TestClass(t *testing.T) {
	d := testDialect(false)
	for class, want := range map[string]string{
		"p-4": "p=16", "px-2.5": "px=10", "md:pt-px": "pt=1", "!gap-x-[1.5rem]": "gap-x=24", "-mt-2": "mt=-8", "space-y-3!": "space-y=12",
		"size-4": "size=16", "w-full": "w=fill_container", "w-1/2": "w=?", "max-w-md": "max-w=448", "h-auto": "h=",
		"bg-primary": "bg=#123456$color-primary", "bg-primary/50": "bg=#12345680", "bg-black/[.1]": "bg=#0000001A", "bg-red-500": "bg=#FB2C36",
		"bg-(--primary)": "bg=#123456$primary", "bg-[var(--primary)]": "bg=#123456$primary", "bg-[hsl(var(--ink)/0.5)]": "bg=#FF000080",
		"bg-[rgb(1_2_3)]": "bg=#010203", "bg-loose": "bg=?", "bg-": "bg=?", "bg-cover": "", "bg-linear-to-r": "background-image=?",
		"text-body-l": "text=17$text-body-l", "text-sm/6": "text=14 leading=24", "text-[13px]": "text=13", "text-[#abc]": "text=#AABBCC",
		"text-(length:--text-body-l)": "text=17$text-body-l", "text-balance": "", "text-center": "text-align=center",
		"font-medium": "font=500", "font-[450]": "font=450", "font-display": "font=Playfair Display$font-display", "font-['Open_Sans']": "font=Open Sans",
		"leading-tight": "leading=1.25em", "leading-6": "leading=24", "tracking-wide": "tracking=0.025em",
		"rounded": "rounded=4", "rounded-sm": "rounded=4", "rounded-t-card": "rounded-t=10$radius-card", "rounded-full": "rounded=9999",
		"rounded-[min(var(--radius-md),12px)]": "rounded=6", "border": "border=1", "border-b-2": "border-b=2", "border-white": "border=#FFFFFF",
		"border-black": "border=#000000", "border-dashed": "", "border-[1.5px]": "border=1.5", "opacity-50": "opacity=0.5",
		"shadow-card": "shadow=0 2px 4px 0 #00000033$shadow-card", "shadow-none": "shadow=", "shadow-red-500": "shadow=?",
		"flex": "display=flex display=true", "hidden": "display=false", "flex-1": "flex=1", "flex-wrap": "", "grid-cols-[1fr_2fr]": "grid-cols=2",
		"flex-grow": "flex=1", "flex-grow-0": "flex=0", "flex-auto": "flex=1", "flex-initial": "flex=0", "items-center-safe": "align-items=center",
		"justify-between": "justify-content=space_between", "[padding:3px]": "p=3", "card": "", "pointer-events-none": "", ":": "", "bg-[": "bg=?",
	} {
		if got := describe(d.Class(class).Settings); got != want {
			t.Errorf("%s sets %q, want %q", class, got, want)
		}
	}
	for class, want := range map[string]string{"rounded-sm": "rounded=2", "bg-red-500": "bg=#EF4444", "ring": "ring=3"} {
		if got := describe(testDialect(true).Class(class).Settings); got != want {
			t.Errorf("in version 3, %s sets %q, want %q", class, got, want)
		}
	}
}

func TestDeclaration(t *testing.T) {
	for declaration, want := range map[string]string{
		"padding: 1rem 8px": "py=16 px=8", "padding: 1px 2px 3px": "pt=1 px=2 pb=3", "padding-inline: 1px 2px": "pl=1 pr=2",
		"gap: 4px 8px": "gap-y=4 gap-x=8", "border-radius: 50%": "rounded=9999", "border-radius: 1px / 2px": "rounded=?",
		"border: 1px solid var(--primary)": "border=1 border=#123456$primary", "border-top: none": "border-t=",
		"background: url(a.png)": "bg=? background-image=", "color: var(--missing, red)": "text=#FF0000",
		"color: color-mix(in srgb, var(--primary) 50%, transparent)": "text=#12345680", "width: clamp(1px, 2vw, 3px)": "w=?",
		"font: 600 14px/1.5 'A B', serif": "font=600 text=14 leading=1.5em font=A B", "padding: ${gap}px": "p=?", "cursor: pointer": "",
	} {
		name, value, _ := strings.Cut(declaration, ": ")
		if got := describe(testDialect(false).Declaration(name, value)); got != want {
			t.Errorf("%s sets %q, want %q", declaration, got, want)
		}
	}
}

func TestSpelling(t *testing.T) {
	token := func(name string) element.Value { return element.Value{Type: element.TypeColor, Ref: name} }
	n := element.Number
	for _, c := range []struct {
		facets          Facets
		value           element.Value
		v4, v3, inSheet string
	}{
		{Paddings, n(16), "p-4", "p-4", "16px"},
		{Gaps, n(54), "gap-13.5", "gap-[54px]", "54px"},
		{Gaps, n(13), "gap-[13px]", "gap-[13px]", "13px"},
		{Width, element.Text(FillContainer), "w-full", "w-full", "100%"},
		{MaxWidth, element.Value{}, "max-w-none", "max-w-none", "none"},
		{FontFamily, element.Text("Open Sans"), "font-[Open_Sans]", "font-['Open_Sans']", "'Open Sans'"},
		{Corners, n(4), "rounded-sm", "rounded", "4px"},
		{Corners, n(10), "rounded-card", "rounded-card", "10px"},
		{Corners, n(0), "rounded-none", "rounded-none", "0"},
		{Borders, n(1), "border", "border", "1px"},
		{Borders, n(3), "border-3", "border-[3px]", "3px"},
		{Background, hex("#123456"), "bg-primary", "bg-primary", "#123456"},
		{Background, hex("#EF4444"), "bg-[#ef4444]", "bg-red-500", "#ef4444"},
		{Background, hex("#00000080"), "bg-black/50", "bg-black/50", "#00000080"},
		{Background, element.Value{}, "bg-transparent", "bg-transparent", "transparent"},
		{Background, token("primary"), "bg-primary", "bg-primary", "var(--primary)"},
		{Color, token("color-loose"), "text-(--color-loose)", "text-[var(--color-loose)]", "var(--color-loose)"},
		{Color, token("ink"), "text-[hsl(var(--ink))]", "text-[hsl(var(--ink))]", "hsl(var(--ink))"},
		{FontSize, n(17), "text-body-l", "text-body-l", "17px"},
		{FontSize, n(15), "text-[15px]", "text-[15px]", "15px"},
		{FontWeight, n(600), "font-semibold", "font-semibold", "600"},
		{FontFamily, element.Text("Source Sans 3"), "font-['Source_Sans_3']", "font-['Source_Sans_3']", "'Source Sans 3'"},
		{LineHeight, n(1.5), "leading-normal", "leading-normal", "1.5"},
		{LineHeight, n(1.4), "leading-[1.4]", "leading-[1.4]", "1.4"},
		{LetterSpacing, n(-0.5), "tracking-tight", "tracking-tight", "-0.5px"},
		{Opacity, n(0.33), "opacity-33", "opacity-[0.33]", "0.33"},
		{BoxShadow, element.Text("0 1px 2px 0 #0000000d"), "shadow-xs", "shadow-sm", "0 1px 2px 0 #0000000d"},
		{BoxShadow, element.Text("0 1px 9px 0 #000000"), "shadow-[0_1px_9px_0_#000000]", "shadow-[0_1px_9px_0_#000000]", "0 1px 9px 0 #000000"},
		{Justify, element.Text("space_between"), "justify-between", "justify-between", "space-between"},
	} {
		row, manner := RowOf(c.facets), Manner{FontSize: 20}
		for legacy, want := range map[bool]string{false: c.v4, true: c.v3} {
			if suffix, err := testDialect(legacy).Suffix(row, c.value, manner); err != nil || row.Join(suffix) != want {
				t.Errorf("%v is %s, %v; want %s", c.value, row.Join(suffix), err, want)
			}
		}
		if got, err := testDialect(false).Value(row, c.value, manner); err != nil || got != c.inSheet {
			t.Errorf("%v is %s, %v; want %s", c.value, got, err, c.inSheet)
		}
	}
}

func TestHolds(t *testing.T) {
	d := testDialect(false)
	d.Theme = "dark"
	for variants, want := range map[string]Truth{
		"": Always, "md": Always, "lg": Never, "max-lg": Always, "max-md": Never, "tablet": Never, "min-[700px]": Always,
		"dark md": Always, "light": Never, "hover": Never, "md data-[a=b]": Undecided, "lg first": Never, "@md": Undecided,
		"supports-[display:grid]": Always, "group-hover/row": Never, "*": Never,
	} {
		if _, got := d.Holds(strings.Fields(variants), 768); got != want {
			t.Errorf("%q holds: %v", variants, got)
		}
	}
}
