package verify

import (
	"strings"
	"testing"

	"s2c/internal/element"
	"s2c/internal/page"
)

func wantMiss(t *testing.T, check Check, want string) {
	t.Helper()
	if got := strings.Join(check.Findings, "\n"); got != want || (check.Status == Passed) != (want == "") {
		t.Errorf("got %s %q, want %q", check.Status, got, want)
	}
}

func TestPageStyle(t *testing.T) {
	for _, c := range []struct{ property, value, shown, miss string }{
		{"fill", "#0F766E", "background-color:#0F776DFF", ""},
		{"fill", "#0F766E", "background-color:#0F7676FF", "background-color is #0F7676FF, not #0F766E"},
		{"fill", "#0F766E", "background-color:#0F766E80", "background-color is #0F766E80, not #0F766E"},
		{"fill", "#0F766E1A", "background-color:#14766C1A", ""},
		{"fill", "#FFFFFF00", "background-color:#00000000", ""},
		{"color", "#000000", "background-color:#000000FF", "color is , not #000000"},
		{"stroke", "#FF0000", "border-top-color:#000000FF border-bottom-color:#FF0000FF", ""},
		{"fontSize", "14px", "font-size:13.9998px", ""},
		{"fontSize", "14px", "font-size:15px", "font-size is 15px, not 14px"},
		{"fontWeight", "700", "font-weight:700", ""},
		{"fontWeight", "700", "font-weight:600", "font-weight is 600, not 700"},
		{"padding", "8px 16px", "padding-top:8px padding-right:16px padding-bottom:8px padding-left:16px", ""},
		{"padding", "1px 2px 3px", "padding-top:1px padding-right:2px padding-bottom:3px padding-left:1px", "padding-left is 1px, not 2px"},
		{"gap", "24px", "row-gap:normal column-gap:24px", ""},
		{"gap", "24px", "row-gap:normal column-gap:normal spacing:24px", ""},
		{"gap", "0px", "row-gap:normal column-gap:normal", ""},
		{"gap", "24px", "row-gap:normal column-gap:normal", "row-gap is normal, not 24px"},
		{"cornerRadius", "9999px", "border-top-left-radius:3.35544e+07px border-top-right-radius:9999px border-bottom-right-radius:9999px border-bottom-left-radius:9999px", ""},
		{"width", "120px", "width:96px", ""},
		{"height", "120px", "height:40px", "height is 40px, not 120px"},
	} {
		t.Run(c.property+" "+c.value, func(t *testing.T) {
			shown := page.Measurement{Found: true, Styles: map[string]string{}, Rect: page.Rect{Width: 120.3, Height: 40}}
			for declaration := range strings.FieldsSeq(c.shown) {
				name, value, _ := strings.Cut(declaration, ":")
				shown.Styles[name] = value
			}
			wantMiss(t, Page(page.Edit{Op: page.SetStyle, Property: element.Property(c.property), Value: c.value}, shown, shown), c.miss)
		})
	}
}

// among measures the element "x" in a row of one-letter siblings, where "o" is the other.
func among(row string) page.Measurement {
	at := strings.Index(row, "x")
	return page.Measurement{Found: at >= 0, Siblings: strings.Split(row, ""), Position: at, Other: strings.Index(row, "o")}
}

func TestPageOrder(t *testing.T) {
	for _, c := range []struct {
		place               page.Place
		before, after, miss string
	}{
		{page.Before, "oax", "xoa", ""},
		{page.Before, "oax", "oxa", `the element is not just before "o"`},
		{page.Before, "xao", "xao", `the element is not just before "o"`},
		{page.Before, "axo", "axo", ""},
		{page.After, "xao", "aox", ""},
		{page.Swap, "xao", "oax", ""},
		{page.Swap, "ox", "ox", `the element is not just before "o"`},
		{page.Up, "abx", "axb", ""},
		{page.Down, "xab", "xab", `the element is not just after "a"`},
		{page.Into, "xo", "o", ""},
		{page.Into, "xo", "xo", "the element is not in its new place"},
	} {
		t.Run(string(c.place)+" "+c.before+" "+c.after, func(t *testing.T) {
			wantMiss(t, Page(page.Edit{Op: page.Move, Place: c.place}, among(c.before), among(c.after)), c.miss)
		})
	}
}

func TestPageDeletion(t *testing.T) {
	const still = "the element is still on the page"
	remove, reused, redrawn := page.Edit{Op: page.Delete}, among("ab"), among("axb")
	reused.Found, redrawn.Found = true, false
	wantMiss(t, Page(remove, among("axb"), among("ab")), "")
	wantMiss(t, Page(remove, among("x"), page.Measurement{}), "")
	wantMiss(t, Page(remove, among("axb"), reused), "")
	wantMiss(t, Page(remove, among("xx"), among("x")), "")
	wantMiss(t, Page(remove, among("axb"), among("axb")), still)
	wantMiss(t, Page(remove, among("axb"), among("xb")), still)
	wantMiss(t, Page(remove, among("axb"), redrawn), still)
}

func TestPageTextOffsetAndFreeForm(t *testing.T) {
	before := page.Measurement{Found: true, Text: "Pay", Digest: "1", Rect: page.Rect{X: 10, Y: 10}}
	after := page.Measurement{Found: true, Text: "Pay now", Digest: "2", Rect: page.Rect{X: 22.4, Y: 6}, Styles: map[string]string{"row-gap": "normal", "column-gap": "normal"}}
	text, offset := page.Edit{Op: page.SetText, Value: " Pay\n now"}, page.Edit{Op: page.Offset, X: 12, Y: -4}
	wantMiss(t, Page(text, before, after), "")
	wantMiss(t, Page(text, before, before), `the text is "Pay", not "Pay now"`)
	wantMiss(t, Page(text, before, page.Measurement{}), "the element is no longer on the page")
	wantMiss(t, Page(offset, before, after), "")
	wantMiss(t, Page(offset, before, before), "the element moved by 0, 0 px, not by 12, -4")
	wantMiss(t, Page(page.Edit{Op: page.SetStyle, Property: element.Gap, Value: "24px"}, before, after), "row-gap is normal, not 24px")
	wantMiss(t, PageChanged([]page.Measurement{before}, []page.Measurement{after}), "")
	wantMiss(t, PageChanged([]page.Measurement{before}, []page.Measurement{before}), "nothing on the page changed")
}
