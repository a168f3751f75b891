package preview

import (
	"io"
	"net"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
)

func TestAPageIsLoadedWhereTheServerSaysItServes(t *testing.T) {
	server := httptest.NewServer(nil)
	defer server.Close()
	at := server.Listener.Addr().(*net.TCPAddr)
	onPort := strings.NewReplacer("5173", strconv.Itoa(at.Port)).Replace
	for output, want := range map[[2]string]string{
		{"see http://127.0.0.1:51730/x\n  Local: https://127.0.0.1:5173/ap", "p/\r\n"}: "https://127.0.0.1:5173/app/about",
		{"Local: http://localhost:5173/docs", "\n"}:                                    "http://127.0.0.1:5173/docs/about",
		{"- Local: http://127.0.0.1:5173\n", "- Network: http://127.0.0.1:5173/x\n"}:   "http://127.0.0.1:5173/about",
	} {
		said := newAnnouncement(at)
		for _, part := range output {
			_, _ = io.WriteString(said, onPort(part))
		}
		origin, base := said.await(t.Context())
		if got := origin + (Page{Route: "/about"}).under(base).under(base).Route; got != onPort(want) {
			t.Errorf("%q leads to %s, want %s", output, got, want)
		}
	}
}
