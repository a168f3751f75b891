package main

import (
	"fmt"
	"strings"
)

// defect is a script that spoils one thing in view, and returns it. None changes the image's size,
// and a missing button or a wrong word leaves the rest in place.
type defect struct{ name, script string }

var defects = []defect{
	{"colour of equal brightness", `
		const e = pick(inView("button.loud, a")), property = e.matches("a") ? "color" : "backgroundColor"
		const rgb = getComputedStyle(e)[property].match(/\d+/g).map(Number)
		const brightness = ([r, g, b]) => 0.299 * r + 0.587 * g + 0.114 * b, level = brightness(rgb)
		const turned = pick([[1, 2, 0], [2, 0, 1]]).map(i => rgb[i]), chroma = turned.map(c => c - brightness(turned))
		const fit = Math.min(1, ...chroma.map(c => (c < 0 ? level : 255 - level) / Math.abs(c)))
		e.style[property] = "rgb(" + chroma.map(c => Math.round(level + fit * c)) + ")"`},
	{"missing button", `
		const e = pick(inView("button"))
		e.style.visibility = "hidden"`},
	{"wrong text (one word)", `
		const e = pick(inView("span")), word = e.textContent, width = () => e.getBoundingClientRect().width, room = width()
		e.style.letterSpacing = "0.001px"
		e.textContent = pick(vocabulary.filter(other => other.length == word.length && other != word))
		e.style.letterSpacing = (room - width()) / word.length + "px"`},
	{"8 px shift", `
		const e = pick(inView(".block"))
		e.style.position = "relative"
		e.style[pick(["left", "right", "top", "bottom"])] = "8px"`},
	swappedCards,
}

var swappedCards = defect{"swapped cards", `
	const cards = inView(".card"), e = pick(cards), other = pick(cards.filter(card => card != e)), place = new Text()
	e.replaceWith(place); other.replaceWith(e); place.replaceWith(other)`}

// on returns the script for one page. It evaluates to the left, top, right and bottom of what it spoiled.
func (d defect) on(page samplePage) string {
	return fmt.Sprintf(`(() => {
		let state = %d * 7919 + %d
		const pick = all => all[(state = state * 48271 %% 2147483647) %% all.length]
		const inView = selector => [...document.querySelectorAll(selector)].filter(e => e.getBoundingClientRect().bottom <= innerHeight)
		const vocabulary = %q.split(" ")
		%s
		const box = e.getBoundingClientRect()
		return [box.left, box.top, box.right, box.bottom].map(Math.round)
	})()`, page.seed, len(d.name), strings.Join(vocabulary, " "), d.script)
}

// otherRasteriser imitates a design tool's text: heavier, half a pixel lower, and each word off to one side
// by its own fraction of a pixel. The half pixel shows at a scale of 2, as Chromium keeps baselines on whole pixels.
const otherRasteriser = `document.querySelectorAll("span").forEach((e, i) => e.style.cssText =
	"-webkit-text-stroke:.15px;position:relative;top:.5px;left:" + (i * 37 % 11 - 5) / 12 + "px")`
