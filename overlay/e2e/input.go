package e2e

import (
	"fmt"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// The keys that can be held during a click or a key press.
const (
	Alt   = kb.ModifierAlt
	Ctrl  = kb.ModifierCtrl
	Meta  = kb.ModifierMeta
	Shift = kb.ModifierShift
)

// Point is a place in the viewport, in CSS pixels.
type Point struct{ X, Y float64 }

// Add returns the point that lies some way from p.
func (p Point) Add(x, y float64) Point { return Point{p.X + x, p.Y + y} }

// Box is where an element is in the viewport.
type Box struct{ X, Y, Width, Height float64 }

// At returns a point of the box: 0, 0 is its top left corner, and 1, 1 its bottom right.
func (b Box) At(across, down float64) Point { return Point{b.X + b.Width*across, b.Y + b.Height*down} }

// Box waits until an element that matches is laid out, and returns its box.
func (tab *Tab) Box(selector string) Box {
	tab.t.Helper()
	var box *Box
	Await(tab.t, func() (err error) {
		box, err = evaluate[*Box](tab, fmt.Sprintf("$$(%q).find((e) => e.checkVisibility())?.getBoundingClientRect()", selector))
		if err == nil && box == nil {
			err = fmt.Errorf("nothing visible matches %s", selector)
		}
		return err
	})
	return *box
}

// Center returns the middle of an element's [Tab.Box].
func (tab *Tab) Center(selector string) Point {
	tab.t.Helper()
	return tab.Box(selector).At(0.5, 0.5)
}

func (tab *Tab) mouse(kind input.DispatchMouseEventType, clicks int, held []kb.Modifier) {
	tab.t.Helper()
	tab.do(chromedp.MouseEvent(kind, tab.pointer.X, tab.pointer.Y, chromedp.ButtonModifiers(held...), chromedp.ClickCount(clicks),
		func(event *input.DispatchMouseEventParams) {
			if event.Buttons = tab.buttons; tab.buttons != 0 || clicks > 0 {
				chromedp.ButtonLeft(event)
			}
		}))
}

// MoveTo moves the mouse: at once, or in steps while its button is down.
func (tab *Tab) MoveTo(to Point, held ...kb.Modifier) {
	tab.t.Helper()
	steps := 1.0
	if tab.buttons != 0 {
		steps = 6
	}
	for ; steps > 0; steps-- {
		tab.pointer = tab.pointer.Add((to.X-tab.pointer.X)/steps, (to.Y-tab.pointer.Y)/steps)
		tab.mouse(chromedp.MouseMoved, 0, held)
	}
}

// Down presses the mouse's button where the mouse is.
func (tab *Tab) Down(held ...kb.Modifier) {
	tab.t.Helper()
	tab.buttons = 1
	tab.mouse(chromedp.MousePressed, 1, held)
}

// Up releases the mouse's button.
func (tab *Tab) Up(held ...kb.Modifier) {
	tab.t.Helper()
	tab.buttons = 0
	tab.mouse(chromedp.MouseReleased, 1, held)
}

// Hover moves the mouse to the middle of an element.
func (tab *Tab) Hover(selector string) {
	tab.t.Helper()
	tab.MoveTo(tab.Center(selector))
}

// ClickAt clicks at a point.
func (tab *Tab) ClickAt(at Point, held ...kb.Modifier) {
	tab.t.Helper()
	tab.MoveTo(at, held...)
	tab.Down(held...)
	tab.Up(held...)
}

// Click clicks the middle of an element.
func (tab *Tab) Click(selector string, held ...kb.Modifier) {
	tab.t.Helper()
	tab.ClickAt(tab.Center(selector), held...)
}

// DoubleClick clicks the middle of an element twice.
func (tab *Tab) DoubleClick(selector string) {
	tab.t.Helper()
	tab.Click(selector)
	tab.buttons = 1
	tab.mouse(chromedp.MousePressed, 2, nil)
	tab.buttons = 0
	tab.mouse(chromedp.MouseReleased, 2, nil)
}

// Drag presses at one point, and releases at another.
func (tab *Tab) Drag(from, to Point, held ...kb.Modifier) {
	tab.t.Helper()
	tab.MoveTo(from, held...)
	tab.Down(held...)
	tab.MoveTo(to, held...)
	tab.Up(held...)
}

// Press presses a key for each character of keys. Package kb names the others, such as kb.Enter.
func (tab *Tab) Press(keys string, held ...kb.Modifier) {
	tab.t.Helper()
	tab.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(held...)))
}
