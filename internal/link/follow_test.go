package link

import (
	"strings"
	"testing"
)

// In these outlines an element keeps its id, which Follow never reads. One whose id starts with "-" or "+" must stay unpaired.
func TestFollow(t *testing.T) {
	const list = `
ul tag=ul gap=4
	a tag=li
		aText: Apples
	b tag=li
		bText: Pears`
	for _, c := range []struct{ name, before, after string }{
		{"nothing changed", list, list},
		{"text changed", list, strings.Replace(list, "Pears", "Something else", 1)},
		{"every text changed", list, strings.NewReplacer("Pears", "One", "Apples", "Two").Replace(list)},
		{"style changed", list, strings.NewReplacer("gap=4", "gap=8", "b tag=li", "b tag=li fill=red").Replace(list)},
		{"tag and component renamed", list, strings.Replace(list, "tag=ul", "tag=ol name=Fruit", 1)},
		{"deleted", list + "\n\t-c tag=li\n\t\t-cText: Plums", list},
		{"cloned", list, list + "\n\t+c tag=li\n\t\t+cText: Pears"},
		{"swapped", list, "ul tag=ul gap=4\n\tb tag=li\n\t\tbText: Pears\n\ta tag=li\n\t\taText: Apples"},
		{"swapped and restyled", list, "ul tag=ul gap=4\n\tb tag=li color=red\n\t\tbText color=red: Pears\n\ta tag=li color=red\n\t\taText color=red: Apples"},
		{"swapped, differing only in style", "p\n\ta height=12\n\tb height=28\n\tc height=12", "p\n\tb height=28\n\ta height=12\n\tc height=12"},
		{"restyled like its neighbour", "p\n\ta height=12\n\tb height=28", "p\n\ta height=28\n\tb height=28"},
		{"holes swapped", "p\n\ta\n\t\tx name=user: {}\n\tb\n\t\ty name=date: {}", "p\n\tb\n\t\ty name=date: {}\n\ta\n\t\tx name=user: {}"},
		{"inserted before an edited one", list, "ul tag=ul gap=4\n\t+c tag=li\n\t\t+cText: Plums\n\ta tag=li\n\t\taText: Red apples\n\tb tag=li\n\t\tbText: Pears"},
		{"reworded beside a new one", "p\n\tt: Basket\n\tb tag=button\n\t\tx: Buy", "p\n\tt: Basket\n\t+n tag=p\n\t\t+y: Free delivery\n\tb tag=button\n\t\tx: Order now"},
		{"reworded beside a deleted one", "p\n\tt: Basket\n\t-n tag=p\n\t\t-y: Free delivery\n\tb tag=button\n\t\tx: Buy", "p\n\tt: Basket\n\tb tag=button\n\t\tx: Order now"},
		{"mostly refilled beside a new one", "p\n\tbox tag=ul gap=4 fill=red\n\t\ta tag=li\n\t\t\tx: Apples\n\t\tb tag=h2\n\t\t\ty: Pears",
			"p\n\tbox tag=ul gap=4 fill=red\n\t\ta tag=li\n\t\t\tx: Apples\n\t\tb tag=h2\n\t\t\ty: Kiwi\n\t\t+c tag=p\n\t\t\t+z: Plums\n\t+d tag=small\n\t\t+w: Terms"},
		{"wrapped", list, "+w\n\tul tag=ul gap=4\n\t\ta tag=li\n\t\t\taText: Apples\n\t\tb tag=li\n\t\t\tbText: Ripe pears"},
		{"text wrapped", "p\n\ti icon=moon\n\tt: Dark", "p\n\ti icon=moon\n\t+w tag=span\n\t\tt: Dark"},
		{"moved to another parent", `
page
	left
		title: Basket
		buy tag=button
			label: Buy
	right
		note: Free delivery`, `
page
	left
		title: Basket
	right
		note: Free delivery
		buy tag=button fill=blue
			label: Buy`},
		{"given a copy of its only words", "page\n\trow tag=div gap=4\n\t\tpic tag=img\n\t\tcard tag=div\n\t\t\tname tag=span\n\t\t\t\tx: Ada",
			"page\n\trow tag=div gap=4\n\t\t+copy tag=span\n\t\t\t+y: Ada\n\t\tpic tag=img\n\t\tcard tag=div\n\t\t\tname tag=span\n\t\t\t\tx: Ada"},
		{"only child moved out", "page\n\tleft gap=2\n\t\ta\n\t\t\tx: Buy\n\tright\n\t\ty: Free", "page\n\tleft gap=2\n\tright\n\t\ty: Free\n\t\ta\n\t\t\tx: Buy"},
		{"replaced by something unrelated", "page\n\tt: Basket\n\t-p tag=p\n\t\t-x: Free delivery", "page\n\tt: Basket\n\t+b tag=button fill=blue\n\t\t+y: Buy"},
		{"two became one unlike either", "page\n\tt: Basket\n\t-a\n\t\t-x: Apples\n\t-b\n\t\t-y: Pears", "page\n\tt: Basket\n\t+c\n\t\t+z: Kiwi"},
	} {
		t.Run(c.name, func(t *testing.T) {
			before := rendered("before.tsx", c.before)
			pairs := Follow(before, rendered("after.tsx", c.after))
			for e := range before.All() {
				got, want := "nothing", e.ID
				if pairs[e] != nil {
					got = pairs[e].ID
				}
				if strings.HasPrefix(want, "-") {
					want = "nothing"
				}
				if got != want {
					t.Errorf("%s is paired with %s, want %s", e.ID, got, want)
				}
			}
		})
	}
}

func BenchmarkFollow(b *testing.B) {
	_, view := sections(100, 0)
	before, after := rendered("a", view), rendered("a", strings.Replace(view, "L50: Open", "L50: Close", 1))
	for b.Loop() {
		Follow(before, after)
	}
}
