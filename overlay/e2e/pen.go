package e2e

import (
	"math"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// Line is a stroke, by the points that it passes.
type Line []Point

// Device is what draws.
type Device string

// The devices.
const (
	Mouse  Device = "mouse"
	Finger Device = "touch"
	Stylus Device = "pen"
)

// Ring goes round a box, and a little past its start.
func Ring(b Box) (ring Line) {
	for i := range 34 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 16)
		ring = append(ring, b.At(0.5, 0.5).Add(cos*(0.6*b.Width+10), sin*(0.6*b.Height+10)))
	}
	return ring
}

// Scribble goes up and down across a box.
func Scribble(b Box) (zigzag Line) {
	const passes = 14
	for i := range passes + 1 {
		zigzag = append(zigzag, b.At(float64(i)/passes, float64(i%2)))
	}
	return zigzag
}

// Arrow is a shaft and its head, in one stroke.
func Arrow(tail, tip Point) Line {
	barb := func(turn float64) Point {
		sin, cos := math.Sincos(math.Atan2(tail.Y-tip.Y, tail.X-tip.X) + turn)
		return tip.Add(26*cos, 26*sin)
	}
	return Line{tail, tip, barb(0.6), tip, barb(-0.6)}
}

// walked adds points to a line, as a hand that moves evenly gives them.
func (l Line) walked() Line {
	const stride = 9
	points := Line{l[0]}
	for i, to := range l[1:] {
		x, y := to.X-l[i].X, to.Y-l[i].Y
		steps := math.Ceil(math.Hypot(x, y) / stride)
		for step := 1.0; step <= steps; step++ {
			points = append(points, l[i].Add(x*step/steps, y*step/steps))
		}
	}
	return points
}

// Contact is a device on the screen.
type Contact struct {
	tab    *Tab
	device Device
	at     Point
}

// Trace puts a device down and follows a line, and leaves it there.
func (tab *Tab) Trace(device Device, line Line) Contact {
	tab.t.Helper()
	c := Contact{tab, device, line[0]}
	c.send(chromedp.MousePressed, input.DispatchTouchEventTypeTouchStart)
	for _, c.at = range line.walked()[1:] {
		c.send(chromedp.MouseMoved, input.DispatchTouchEventTypeTouchMove)
	}
	return c
}

// Lift ends the contact.
func (c Contact) Lift() {
	c.tab.t.Helper()
	c.send(chromedp.MouseReleased, input.DispatchTouchEventTypeTouchEnd)
}

// Draw makes strokes.
func (tab *Tab) Draw(device Device, lines ...Line) {
	tab.t.Helper()
	for _, line := range lines {
		tab.Trace(device, line).Lift()
	}
}

// Rest lets time pass on the hand's clock.
func (tab *Tab) Rest(pause time.Duration) {
	if tab.hand.IsZero() { // not sooner, as a page knows no time before it was loaded
		tab.hand = time.Now()
	}
	tab.hand = tab.hand.Add(pause)
}

// send stamps an event by a clock of the hand's own, so that ink is read alike however busy the machine is.
func (c Contact) send(mouse input.DispatchMouseEventType, touch input.DispatchTouchEventType) {
	c.tab.t.Helper()
	c.tab.Rest(12 * time.Millisecond)
	stamp := input.TimeSinceEpoch(float64(c.tab.hand.UnixMilli()) / 1000)
	var err error
	if c.device == Finger {
		event := input.DispatchTouchEventParams{Type: touch, Timestamp: stamp, TouchPoints: []*input.TouchPoint{}}
		if touch != input.DispatchTouchEventTypeTouchEnd {
			event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: c.at.X, Y: c.at.Y})
		}
		_, err = chromedp.Call(c.tab.Context, input.DispatchTouchEvent, event)
	} else {
		event := input.DispatchMouseEventParams{Type: mouse, X: c.at.X, Y: c.at.Y, Timestamp: stamp, PointerType: input.DispatchMouseEventPointerType(c.device)}
		if chromedp.ButtonLeft(&event); mouse != chromedp.MouseReleased {
			event.Buttons = 1
		}
		_, err = chromedp.Call(c.tab.Context, input.DispatchMouseEvent, event)
	}
	must(c.tab.t, err)
}
