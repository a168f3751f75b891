package mirror

import (
	"testing"

	"s2c/internal/element"
)

func TestFontsAgreeByFamily(t *testing.T) {
	for code, want := range map[string]bool{"Geist": true, "geist": true, "Geist Variable": true, "Geist Mono": false} {
		if got := Agree(element.FontFamily, element.Text("Geist"), element.Text(code)); got != want {
			t.Errorf("Geist agrees with %s: %v", code, got)
		}
	}
}
