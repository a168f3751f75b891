package styling

import (
	"strings"
	"testing"

	"s2c/internal/element"
)

func TestSpell(t *testing.T) {
	tailwind := page(`<div className="text-sm"><p>x</p></div>`) + theme4
	const box = "layout=vertical, gap=8, padding=0 16 0 16, fill=$primary, stroke=#000000, strokeWidth=0 0 1 0, width=fill_container"
	for _, c := range []struct {
		archive     string
		kind        element.Kind
		props, want string
	}{
		{tailwind, element.KindBox, box, `className="flex flex-col w-full gap-2 border-b border-black bg-primary px-4"`},
		{tailwind, element.KindText, "fontSize=14, fontWeight=600, fontFamily=Inter, color=#3A6EA5", `className="font-semibold text-[#3a6ea5]"`},
		{tailwind, element.KindText, "fontSize=14", ""},
		{tailwind, element.KindIcon, "width=16, height=16, color=#FFFFFF", `className="size-4 text-white"`},
		{page("<p>x</p>"), element.KindText, "fontSize=12, lineHeight=1.5, color=#3A6EA5", `style={{ fontSize: 12, lineHeight: 1.5, color: '#3a6ea5' }}`},
		{"-- Page.html --\n<p>x</p>\n", element.KindBox, "layout=horizontal, padding=4 8 4 8", `style="display: flex; padding: 4px 8px"`},
		{tailwind, element.KindBox, "layout=none", "refused"},
	} {
		e := &element.Element{Kind: c.kind, Props: properties{}}
		for pair := range strings.SplitSeq(c.props, ", ") {
			name, text, _ := strings.Cut(pair, "=")
			e.Props[element.Property(name)] = value(text)
		}
		if c.kind == element.KindBox {
			e.Append(&element.Element{Kind: element.KindText})
		}
		styler, view := newProject(c.archive).show(t, Viewport{})
		got, err := styler.Spell(view, subject(t, view, element.Fill), e)
		if err != nil {
			got = "refused"
		}
		if got != c.want {
			t.Errorf("%s is spelt %s, %v; want %s", c.props, got, err, c.want)
		}
	}
}
