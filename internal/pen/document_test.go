package pen_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"s2c/internal/pen"
)

// Each save moves, rewords or removes some texts, and now and then turns a screen into a note or drops it.
func TestAVersionThatReusesWorkEqualsOneReadAfresh(t *testing.T) {
	const screens, texts = 6, 8
	rapid.Check(t, func(t *rapid.T) {
		var places, words [texts]int
		var previous *pen.Document
		for range 5 {
			for range rapid.IntRange(0, 3).Draw(t, "edits") {
				i := rapid.IntRange(0, texts-1).Draw(t, "text")
				places[i], words[i] = rapid.IntRange(0, screens).Draw(t, "place"), rapid.IntRange(0, 2).Draw(t, "words")
			}
			var frames []string
			for screen := range screens {
				children := []string{fmt.Sprintf(`{"type":"ref","id":"use%d","ref":"part"}`, screen)}
				for i := range texts {
					if places[i] == screen {
						children = append(children, fmt.Sprintf(`{"type":"text","id" : "t%d","name":"id","content":"\"id\":\"t%d\""}`, i, words[i]))
					}
				}
				frames = append(frames, fmt.Sprintf(`{"type":"frame","id":"s%d","children":[%s]}`, screen, strings.Join(children, ",")))
			}
			switch odd := rapid.IntRange(0, 4*screens).Draw(t, "odd screen"); {
			case odd < screens:
				frames[odd] = `{"type":"note","id":"note"}`
			case odd < 2*screens:
				frames = slices.Delete(frames, odd-screens, odd-screens+1)
			}
			text := fmt.Appendf(nil, `{"children":[%s,{"type":"frame","id":"part","reusable":true,"gap":%d}]}`, strings.Join(frames, ","), words[0])
			read := func(string) ([]byte, error) { return text, nil }
			next, err := pen.Open("a.pen", read, previous)
			fresh, _ := pen.Open("a.pen", read, nil)
			if err != nil {
				t.Fatal(err)
			}
			holders := map[string]string{}
			for _, id := range fresh.ScreenIDs() { // one by one, where Screens uses every core
				for e := range fresh.Screen(id).All() {
					holders[e.ID] = id
				}
			}
			if !reflect.DeepEqual(next.Screens(), fresh.Screens()) {
				t.Fatalf("the screens differ in %s", text)
			}
			for i := range texts {
				id, holder := fmt.Sprint("t", i), ""
				if e := next.Element(id); e != nil {
					holder = e.Root().ID
				}
				if holder != holders[id] {
					t.Fatalf("%s is found in %q, and lies in %q", id, holder, holders[id])
				}
			}
			previous = next
		}
	})
}
