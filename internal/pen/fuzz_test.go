package pen_test

import (
	"testing"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/pen"
)

func openAlone(text []byte) (*pen.Document, error) {
	d, err := pen.Open("a.pen", func(string) ([]byte, error) { return text, nil }, nil)
	if err != nil {
		return nil, err
	}
	return d, d.EnsureBounded(nil)
}

// FuzzEditsKeepADesignOpen builds any design, and wants each edit either refused or in a file that still opens.
func FuzzEditsKeepADesignOpen(f *testing.F) {
	f.Add(`{"version":"2.14","themes":{"m":["l","d"]},"variables":{"a":{"type":"color","value":[{"value":"#111"},{"value":"$a","theme":{"m":"d"}}]}},"children":[
{"type":"frame","id":"c","reusable":true,"padding":[1,2],"fill":[{"type":"color","color":"$a"}],"stroke":{"thickness":{"top":1},"fill":"#000"},"children":[{"type":"text","id":"t","content":"x"}]},
{"type":"frame","id":"s","effect":{"type":"shadow","offset":{"x":1}},"children":[{"type":"ref","id":"r","ref":"c","descendants":{"t":{"content":[{"content":"y"}]}}},{"type":"icon_font","id":"i"}]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		d, err := openAlone([]byte(text))
		if err != nil {
			return
		}
		check := func(patch edit.Patch, refusal error) {
			if refusal != nil {
				return
			}
			edited, err := edit.Apply([]byte(text), patch["a.pen"]...)
			var next *pen.Document
			if err == nil {
				next, err = openAlone(edited)
			}
			if err != nil {
				t.Fatalf("%v in %s", err, edited)
			}
			pen.Diff(d, next)
		}
		red := element.Value{Type: element.TypeColor, Text: "#FF0000"}
		check(d.SetToken("a", "d", "l", red))
		check(d.RenameToken("a", "b"))
		for _, screen := range d.Screens() {
			for e := range screen.All() {
				check(d.SetProperty(e.ID, element.Content, element.Text("new")))
				check(d.SetProperty(e.ID, element.Fill, red))
				check(d.Delete(e.ID))
				check(d.Move(e.ID, screen.ID, ""))
			}
		}
	})
}
