package overlay

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
)

const proxiedTag = `<script type="module" src="/__s2c/client.js" data-s2c-token="secret"`

// proxied starts a dev server, and a proxy before it.
func proxied(t *testing.T, serve http.HandlerFunc) (dev, front *httptest.Server) {
	t.Helper()
	dev = httptest.NewServer(serve)
	t.Cleanup(dev.Close)
	target, _ := url.Parse(dev.URL)
	handler, err := newProxy(target, "secret")
	if err != nil {
		t.Fatal(err)
	}
	front = httptest.NewServer(requireLocalHost(handler))
	t.Cleanup(front.Close)
	return dev, front
}

// browse asks for a page as a browser does, but with the headers given as names and values.
func browse(t *testing.T, address string, headers ...string) *http.Response {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	request.Header = http.Header{"Sec-Fetch-Dest": {"document"}, "Accept-Encoding": {"br, gzip"}}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = response.Body.Close() })
	return response
}

func restOf(body io.Reader) string {
	text, _ := io.ReadAll(body)
	return string(text)
}

func TestProxyStreamsACompressedPage(t *testing.T) {
	wasSeen := make(chan struct{})
	_, front := proxied(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Encoding", r.Header.Get("Accept-Encoding"))
		packer := gzip.NewWriter(w)
		_, _ = fmt.Fprintln(packer, "<p>first")
		_ = packer.Flush()
		w.(http.Flusher).Flush()
		<-wasSeen
		_, _ = fmt.Fprint(packer, "<p>last")
		_ = packer.Close()
	})
	body := bufio.NewReader(browse(t, front.URL).Body)
	first, _ := body.ReadString('\n')
	close(wasSeen)
	if rest := restOf(body); first != "<p>first\n" || !strings.HasPrefix(rest, "<p>last"+proxiedTag) {
		t.Errorf("got %q, then %q", first, rest)
	}
}

func TestProxyAddsTheScriptOnlyToPages(t *testing.T) {
	_, front := proxied(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("If-None-Match") != "" {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		w.Header().Set("Content-Type", r.URL.Query().Get("type"))
		_, _ = fmt.Fprint(w, "body")
	})
	if page := restOf(browse(t, front.URL+"?type=text/html", "If-None-Match", "a").Body); !strings.HasPrefix(page, "body"+proxiedTag) {
		t.Errorf("a cached page is %q", page)
	}
	for _, response := range []*http.Response{browse(t, front.URL+"?type=text/plain"), browse(t, front.URL+"?type=text/html", "Sec-Fetch-Dest", "empty")} {
		if body := restOf(response.Body); body != "body" {
			t.Errorf("%s is %q", response.Request.URL, body)
		}
	}
}

func TestProxyTranslatesOnlyItsOwnOrigin(t *testing.T) {
	dev, front := proxied(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Seen", r.Host+" "+r.Header.Get("Origin")+r.Header.Get("X-Forwarded-Host"))
		http.Redirect(w, r, r.URL.Query().Get("to"), http.StatusFound)
	})
	for _, c := range []struct{ origin, seen, to, location string }{
		{front.URL, dev.URL, dev.URL + "/a?b", front.URL + "/a?b"},
		{front.URL + "0", front.URL + "0", "/a", "/a"},
		{"https://other.test", "https://other.test", "https://other.test/a", "https://other.test/a"},
	} {
		got := browse(t, front.URL+"?to="+url.QueryEscape(c.to), "Origin", c.origin, "X-Forwarded-Host", "other.test").Header
		if got.Get("Seen") != dev.Listener.Addr().String()+" "+c.seen || got.Get("Location") != c.location {
			t.Errorf("%v gave %v", c, got)
		}
	}
	if status := browse(t, front.URL, "Host", "other.test").StatusCode; status != http.StatusForbidden {
		t.Errorf("a foreign Host got %d", status)
	}
}

func TestProxyWaitsForTheDevServer(t *testing.T) {
	dev, front := proxied(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	response := browse(t, front.URL)
	if page := restOf(response.Body); response.StatusCode != http.StatusBadGateway || response.Header.Get("Refresh") != "1" || !strings.Contains(page, "Waiting for "+dev.URL) {
		t.Errorf("got %s, %v, %s", response.Status, response.Header, page)
	}
}

func TestProxyIsOnlyForThisMachine(t *testing.T) {
	for address, isAllowed := range map[string]bool{
		"http://localhost:3000": true, "https://[::1]:3000/app": true,
		"http://other.test": false, "http://localhost.other.test": false, "http://192.0.2.1": false, "localhost:3000": false,
	} {
		target, _ := url.Parse(address)
		if _, err := newProxy(target, ""); (err == nil) != isAllowed {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func TestPolicyAdmitsJustTheOverlay(t *testing.T) {
	for text, want := range map[string]string{
		"frame-ancestors 'none'":                "frame-ancestors 'none'",
		"default-src 'none'":                    "default-src 'none'; script-src-elem 'nonce-N'; connect-src 'self'",
		"script-src 'unsafe-inline';":           "script-src 'unsafe-inline'; script-src-elem 'unsafe-inline' 'self'",
		"script-src-elem 'strict-dynamic'":      "script-src-elem 'strict-dynamic' 'nonce-N'",
		"connect-src ws: 'self'; img-src data:": "img-src data:; connect-src ws: 'self'",
	} {
		header := http.Header{"Content-Security-Policy": {text}}
		if admitOverlay(header, "N"); header.Get("Content-Security-Policy") != want {
			t.Errorf("%s became %s", text, header)
		}
	}
}
