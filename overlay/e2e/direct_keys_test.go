package e2e

import "github.com/chromedp/chromedp/kb"

func keys(h *hands) {
	h.t.Log("arrows reorder, and several presses are one edit")
	facts := textsFromLeft("#facts li")
	h.pick("#facts li")
	h.Press(kb.ArrowRight + kb.ArrowRight + kb.ArrowRight)
	h.expect(facts, "Works offline,Updated weekly,Free to use")
	h.landed("Move li “Free to use” after li “Updated weekly”")
	h.changed(homeFile, freeLine, "", weeklyLine, weeklyLine+freeLine)
	h.designed("facts", "children", "[fact2 fact3 fact1]")
	awaitSelection(h.App, "li “Free to use”")
	h.undo(facts, factOrder)

	h.t.Log("a handle is reached by Tab, and keeps the focus")
	const focused = `$(">>> :focus")?.dataset.handle`
	h.pick("#actions")
	for range 30 {
		if Eval[bool](h.Tab, focused+` !== "gap-0"`) {
			h.Press(kb.Tab, Shift)
		}
	}
	shoot(h.App, "direct-focus")
	h.Press(kb.ArrowRight + kb.ArrowRight + kb.Enter)
	h.landed("Set the gap of " + actionsName + " to 20px")
	h.expect(focused, "gap-0")
	h.changed(homeFile, "flex gap-3", "flex gap-5")
	h.undo(styleOf("#actions", "gap"), "12px")

	h.t.Log("cut and paste move an element")
	h.pick("#facts li")
	h.Press("x", Ctrl)
	shoot(h.App, "direct-notice")
	h.pick("#facts li:nth-child(2)")
	h.Press("v", Ctrl)
	h.landed("Move li “Free to use” after li “Works offline”")
	h.changed(homeFile, freeLine+worksLine, worksLine+freeLine)
	h.undo(facts, factOrder)
}

// holdRequests keeps the page's items from the server until the returned function is called.
func holdRequests(h *hands) (release func()) {
	h.Do(`(() => {
		const real = fetch, gate = Promise.withResolvers();
		window.fetch = (url, init) => String(url).endsWith("/queue") ? gate.promise.then(() => real(url, init)) : real(url, init);
		window.release = () => { window.fetch = real; gate.resolve(); };
	})()`)
	return func() { h.Do(`release()`) }
}

func quickGestures(h *hands) {
	h.t.Log("a second style previews on top of one that has not painted")
	release := holdRequests(h)
	gap := styleOf("#cards", "gap")
	h.pick("#cards")
	for range 2 {
		h.pull("gap-0", 12, 0)
		h.Up()
		h.Frame()
	}
	h.watchFrames(gap)
	release()
	h.landed("Set the gap of "+cardsName+" to 36px", "Set the gap of "+cardsName+" to 48px")
	h.neverFlickered("48px")
	h.changed(homeFile, "flex gap-6", "flex gap-12")
	h.undo(gap, "24px")

	h.t.Log("after a delete React gives the nodes to other items, and the next gesture still finds its own")
	release = holdRequests(h)
	h.pick("#facts li")
	h.Press(kb.Delete)
	h.pick("#facts li:nth-child(2)")
	h.Press(kb.Enter)
	h.Press("Works anywhere" + kb.Enter)
	release()
	h.landed("Delete li “Free to use”", "Change the text of li “Works offline” to “Works anywhere”")
	h.changed(homeFile, freeLine, "", "Works offline", "Works anywhere")
	h.undo(textsFromLeft("#facts li"), factOrder)

	h.t.Log("Ctrl+Z straight after a gesture takes it back")
	release = holdRequests(h)
	h.pick("#cards")
	h.pull("gap-0", 12, 0)
	h.Up()
	h.Press("z", Ctrl)
	release()
	h.sent("Set the gap of " + cardsName + " to 36px")
	h.Until(`__s2c.state().undone.includes(__s2c.state().items.at(-1).run)`)
	h.undo(gap, "24px")
}
