package preview

import (
	"io"
	"testing"
)

func TestAPageIsLoadedWhereTheServerSaysItServes(t *testing.T) {
	for output, want := range map[[2]string]string{
		{"see http://127.0.0.1:51730/x\n  Local: https://127.0.0.1:5173/ap", "p/\r\n"}: "https://127.0.0.1:5173/app/about",
		{"Local: http://localhost:5173/docs", "\n"}:                                    "http://127.0.0.1:5173/docs/about",
		{"- Local: http://127.0.0.1:5173\n", "- Network: http://127.0.0.1:5173/x\n"}:   "http://127.0.0.1:5173/about",
	} {
		said := newAnnouncement(5173)
		for _, part := range output {
			_, _ = io.WriteString(said, part)
		}
		origin, base := said.await(t.Context(), "")
		if got := origin + (Page{Route: "/about"}).under(base).under(base).Route; got != want {
			t.Errorf("%q leads to %s, want %s", output, got, want)
		}
	}
}
