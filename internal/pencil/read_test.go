package pencil

import (
	"testing"

	"s2c/internal/pen"
)

func TestReadGivesTheWholeDesign(t *testing.T) {
	inEachDialect(t, func(t *testing.T, dialect string) {
		var texts []string
		for _, depth := range []string{"-depth=100", "-depth=1"} {
			d := newDesk(t, "\x00encrypted", dialect, depth, "-content=plain.pen")
			d.write("plain.pen", shop(t))
			text, err := d.connect().Read(t.Context(), d.Abs("design.pen"))
			d.must(err)
			d.wantSame(string(text), shop(t))
			design, err := pen.Open("design.pen", func(string) ([]byte, error) { return text, nil }, nil)
			d.must(err)
			if design.Element("price") == nil {
				t.Errorf("no price in %s", text)
			}
			texts = append(texts, string(text))
		}
		if texts[0] != texts[1] {
			t.Errorf("the same design gave other bytes:\n%s\n%s", texts[0], texts[1])
		}
	})
}

func TestReadStatesAVersionThatFitsTheNodes(t *testing.T) {
	old := shop(t, "2.13", "2.11", `"gap": 8`, `"stroke": {"thickness": 1}`)
	d := newDesk(t, old)
	text, err := d.connect().Read(t.Context(), d.Abs("design.pen"))
	d.must(err)
	d.wantSame(string(text), old)
}

func TestReadNeverGivesPartOfADesign(t *testing.T) {
	inEachDialect(t, func(t *testing.T, dialect string) {
		for flag, want := range map[string]string{
			"-depth=0":           "only part of home",
			"-fault=cut-answers": "cut short",
			"-document=copy.pen": "copy.pen open; open ",
		} {
			d := newDesk(t, shop(t), dialect, flag)
			d.write("copy.pen", shop(t))
			_, err := d.connect().Read(t.Context(), d.Abs("design.pen"))
			d.wantError(err, want)
		}
	})
}
