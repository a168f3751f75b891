package ink

import (
	"strings"

	"s2c/internal/page"
)

// mockPage lays out boxes whose keys say what they are.
type mockPage struct{ boxes []page.Box }

func xywh(x, y, width, height float64) page.Rect {
	return page.Rect{X: x, Y: y, Width: width, Height: height}
}

// add takes a selector such as "div.card". Elements with the same one have the same stamp, as the items of a list do.
func (m *mockPage) add(parent, key, selector string, r page.Rect) *page.Box {
	tag, classes, _ := strings.Cut(selector, ".")
	m.boxes = append(m.boxes, page.Box{Node: page.Node{Tag: tag, Classes: classes, Stamp: selector}, Key: key, Parent: parent, Rect: r})
	return &m.boxes[len(m.boxes)-1]
}

// text adds a line of text at the left of its box, in letters half as wide as the line is high.
func (m *mockPage) text(parent, key, selector, text string, r page.Rect) *page.Box {
	box := m.add(parent, key, selector, r)
	box.Text, box.Lines = text, []page.Rect{xywh(r.X, r.Y, float64(len(text))*r.Height/2, r.Height)}
	return box
}

func (m *mockPage) sketch(typed string, strokes []page.Stroke) page.Sketch {
	return page.Sketch{Strokes: strokes, Boxes: m.boxes, View: m.boxes[0].Rect, Typed: typed}
}

// mockDashboard has a header with links and a button, four cards, two lists, a table, and free space at the bottom right.
func mockDashboard() *mockPage {
	m := &mockPage{}
	m.add("", "body", "body", xywh(0, 0, 1280, 1000)).Filled = true
	m.add("body", "header", "header", xywh(0, 0, 1280, 64)).Filled = true
	m.add("header", "nav", "nav", xywh(40, 22, 400, 20))
	m.text("nav", "home", "a.current", "Home", xywh(40, 22, 40, 20))
	m.text("nav", "orders", "a.link", "Orders", xywh(110, 22, 60, 20))
	m.text("nav", "people", "a.link", "People", xywh(200, 22, 60, 20))
	m.add("header", "export", "button", xywh(1120, 12, 120, 40)).Filled = true
	m.text("export", "export-label", "span", "Export", xywh(1150, 22, 60, 20))

	m.add("body", "main", "main", xywh(0, 64, 1280, 936))
	m.text("main", "title", "h1", "Overview", xywh(40, 90, 1200, 36))
	m.text("main", "intro", "p.intro", "Here is how the shop has done in the last thirty days", xywh(40, 136, 1200, 20))
	m.add("main", "cards", "section", xywh(40, 190, 1200, 140))
	for i, name := range []string{"Revenue", "Visits", "Conversion", "Refunds"} {
		key, x := strings.ToLower(name), 40+306*float64(i)
		m.add("cards", key, "div.card", xywh(x, 190, 282, 140)).Filled = true
		m.text(key, key+"-name", "p.name", name, xywh(x+20, 210, 242, 20))
		m.text(key, key+"-value", "p.value", "12,345", xywh(x+20, 244, 242, 40))
	}
	m.add("main", "board", "div.board", xywh(40, 370, 620, 280))
	for i, tasks := range [][]string{{"Pack", "Label", "Ship"}, {"Count"}} {
		key, x := []string{"todo", "done"}[i], 40+320*float64(i)
		m.add("board", key, "ul.column", xywh(x, 370, 300, 280)).Filled = true
		for j, task := range tasks {
			item, y := strings.ToLower(task), 386+64*float64(j)
			m.add(key, item, "li", xywh(x+16, y, 268, 48)).Framed = true
			m.text(item, item+"-name", "span", task, xywh(x+28, y+14, 60, 20))
		}
	}
	m.add("main", "table", "table", xywh(40, 700, 600, 144))
	for i, name := range []string{"Ada", "Grace", "Alan"} {
		key, y := strings.ToLower(name), 700+48*float64(i)
		m.add("table", key, "tr", xywh(40, y, 600, 48))
		m.text(key, key+"-name", "td", name, xywh(50, y+14, 200, 20))
		m.text(key, key+"-sum", "td", "$1,200.00", xywh(300, y+14, 200, 20))
	}
	m.add("main", "notices", "div.notices", xywh(700, 380, 300, 80)).Filled = true
	m.add("notices", "notice", "div.notice", xywh(716, 396, 268, 48)).Filled = true
	m.text("notice", "notice-text", "p.notice", "Closed today", xywh(728, 410, 200, 20))
	m.add("main", "tags", "ul.tags", xywh(40, 900, 600, 24))
	m.text("tags", "tag", "li", "Wholesale", xywh(40, 900, 600, 24))
	m.add("main", "photo", "img", xywh(1040, 370, 200, 120))
	return m
}

// mockSettings has what applications are full of: icons beside labels, and rows with a word at each end.
func mockSettings() *mockPage {
	m := &mockPage{}
	m.add("", "body", "body", xywh(0, 0, 1280, 900))
	m.add("body", "side", "aside", xywh(0, 0, 240, 900)).Filled = true
	m.add("side", "brand", "div.brand", xywh(0, 0, 240, 80)).Framed = true
	m.text("side", "home", "button.item", "Home", xywh(52, 100, 180, 20))
	m.add("home", "home-icon", "svg", xywh(20, 100, 20, 20))
	m.add("side", "tree", "div.tree", xywh(10, 140, 220, 620)).Framed = true

	m.text("body", "title", "h1", "Settings", xywh(380, 44, 640, 32))
	m.add("body", "about", "div.panel first", xywh(380, 100, 640, 150)).Filled = true
	m.add("about", "rows", "div.rows", xywh(400, 140, 600, 60))
	for i, name := range []string{"Size", "Age"} {
		key, y := strings.ToLower(name), 140+40*float64(i)
		m.add("rows", key, "div.row", xywh(400, y, 600, 20))
		m.text(key, key+"-name", "span.name", name, xywh(400, y, 40, 20))
		m.text(key, key+"-value", "span.value", "12", xywh(980, y, 20, 20))
	}
	m.add("body", "usage", "div.panel", xywh(380, 270, 640, 90)).Filled = true
	m.text("usage", "usage-title", "h2", "Usage", xywh(400, 280, 600, 20))

	m.add("body", "actions", "div.actions", xywh(400, 380, 600, 40))
	m.add("actions", "save", "button", xywh(400, 380, 100, 40)).Filled = true
	m.add("save", "save-icon", "svg", xywh(410, 392, 16, 16))
	m.text("save", "save-label", "span", "Save", xywh(440, 390, 40, 20))
	m.text("actions", "cancel", "a", "Cancel", xywh(940, 390, 60, 20))
	m.add("body", "features", "div.features", xywh(400, 500, 600, 60))
	for i, key := range []string{"fast", "safe"} {
		y := 500 + 40*float64(i)
		m.add("features", key, "div.feature", xywh(400, y, 600, 20))
		m.add(key, key+"-icon", "svg", xywh(400, y, 16, 16))
		m.text(key, key+"-text", "p", "It is so "+key, xywh(430, y, 570, 20))
	}
	m.add("body", "search", "div.search", xywh(400, 600, 300, 40))
	m.add("search", "search-icon", "svg", xywh(410, 612, 16, 16))
	m.add("search", "search-field", "input", xywh(400, 600, 300, 40)).Filled = true

	m.add("body", "table", "table", xywh(400, 700, 600, 120))
	for i, part := range []string{"thead", "tbody"} {
		row := xywh(400, 700+60*float64(i), 600, 60)
		m.add("table", part, part, row)
		m.add(part, part+"-row", "tr", row).Framed = true
		m.text(part+"-row", part+"-cell", "td", "Name", xywh(410, row.Y+10, 200, 20))
	}
	return m
}
