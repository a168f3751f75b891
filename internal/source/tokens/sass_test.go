package tokens

import (
	"testing"

	"s2c/internal/edit"
	"s2c/internal/element"
)

func TestSassVariablesAreTokens(t *testing.T) {
	text := []byte("$gap: rem(8) !default;\n$ink: #111111;\n$text: $ink;\n$veil: rgba($ink, 0.5);\n")
	set, err := Read([]string{"_variables.scss"}, func(string) ([]byte, error) { return text, nil }, nil)
	if err != nil {
		t.Fatal(err)
	}
	change := func(name string, value element.Value) (edit.Patch, error) {
		return set.SetToken(Edit{Name: name, Value: value, Own: []element.Theme{""}, Default: true, Paired: func(string) bool { return true }})
	}
	gap, _ := change("gap", element.Number(12))
	color, _ := change("text", element.Color(element.RGBA{0xFF, 0, 0, 0xFF}))
	got, _ := edit.Apply(text, append(gap["_variables.scss"], color["_variables.scss"]...)...)
	if want := "$gap: rem(12) !default;\n$ink: #111111;\n$text: #ff0000;\n$veil: rgba($ink, 0.5);\n"; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if patch, err := change("veil", element.Color(element.RGBA{3: 0xFF})); err == nil {
		t.Errorf("a derived value was overwritten: %v", patch)
	}
}
