package overlay

import (
	"crypto/rand"
	"fmt"
	"html"
	"io"
	"log"
	"mime"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
)

// proxy stands before a dev server, and adds the overlay to its pages. The dev server sees its own
// address wherever the browser named the proxy's, and judges any other origin as it always does.
type proxy struct {
	target *url.URL
	token  string
}

// newProxy returns a handler for all that is not under /__s2c, on the same origin.
// It belongs behind [requireLocalHost], as the dev server cannot check a Host that it never sees.
func newProxy(target *url.URL, token string) (http.Handler, error) {
	if target.Scheme != "http" && target.Scheme != "https" || !namesLoopback(target.Hostname()) {
		return nil, fmt.Errorf("cannot proxy %q: give a dev server on this machine, such as http://localhost:3000", target)
	}
	return &proxy{&url.URL{Scheme: target.Scheme, Host: target.Host}, token}, nil
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	reverse := httputil.ReverseProxy{
		Rewrite:       p.rewrite,
		FlushInterval: -1,
		ErrorLog:      log.New(io.Discard, "", 0), // a page that is left while it loads is no news
		ErrorHandler:  p.serveWaiting,
		ModifyResponse: func(response *http.Response) error {
			p.keepRedirectHere(response, r.Host)
			if opensPage(r) && isPlainHTML(response) {
				p.addScript(response)
			}
			return nil
		},
	}
	reverse.ServeHTTP(w, r)
}

func (p *proxy) rewrite(r *httputil.ProxyRequest) {
	r.SetURL(p.target)
	r.Out.URL.RawQuery = r.In.URL.RawQuery // even one that Go cannot parse
	for _, name := range []string{"Origin", "Referer"} {
		if rest, ok := strings.CutPrefix(r.In.Header.Get(name), "http://"+r.In.Host); ok && (rest == "" || rest[0] == '/') {
			r.Out.Header.Set(name, p.target.String()+rest)
		}
	}
	if opensPage(r.In) {
		// The transport then asks for gzip and unpacks it. A cached page would hold an old token.
		for _, name := range []string{"Accept-Encoding", "If-None-Match", "If-Modified-Since"} {
			r.Out.Header.Del(name)
		}
	}
}

// opensPage is false for HTML that a script fetches: a fragment needs no overlay, and another origin must not read the token.
func opensPage(r *http.Request) bool {
	destination := r.Header.Get("Sec-Fetch-Dest")
	return r.Method != http.MethodHead && (destination == "document" || destination == "iframe")
}

func isPlainHTML(response *http.Response) bool {
	kind, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
	return kind == "text/html" && response.Header.Get("Content-Encoding") == "" && response.ContentLength != 0 &&
		!strings.HasPrefix(response.Header.Get("Content-Disposition"), "attachment")
}

func (p *proxy) keepRedirectHere(response *http.Response, host string) {
	to, err := url.Parse(response.Header.Get("Location"))
	if err == nil && namesLoopback(to.Hostname()) && to.Port() == p.target.Port() {
		to.Scheme, to.Host = "http", host
		response.Header.Set("Location", to.String())
	}
}

// addScript puts the tag after the page's last byte, from where browsers move it to the end of <body>.
// So nothing is parsed or held back, and hydration does not meet it. A module waits for the whole page anyway.
func (p *proxy) addScript(response *http.Response) {
	nonce := rand.Text()
	tag := fmt.Sprintf(`<script type="module" src="/__s2c/client.js" data-s2c-token="%s" nonce="%s"></script>`, html.EscapeString(p.token), nonce)
	response.Body = struct {
		io.Reader
		io.Closer
	}{io.MultiReader(response.Body, strings.NewReader(tag)), response.Body}
	response.ContentLength = -1
	response.Header.Del("Content-Length")
	response.Header.Set("Cache-Control", "no-store")
	admitOverlay(response.Header, nonce)
}

const waitingPage = `<!doctype html>
<meta charset="utf-8">
<meta name="color-scheme" content="light dark">
<title>Waiting for %[1]s</title>
<body style="display: grid; place-content: center; min-height: 90vh; font: 16px/1.5 system-ui; text-align: center">
<h1 style="margin: 0; font-size: 22px">Waiting for %[1]s</h1>
<p>Start your dev server, or give its address to <code>s2c watch --proxy</code>. This page retries by itself.</p>
<small style="opacity: .6">%[2]s</small>
`

func (p *proxy) serveWaiting(w http.ResponseWriter, _ *http.Request, cause error) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Refresh", "1")
	w.WriteHeader(http.StatusBadGateway)
	_, _ = fmt.Fprintf(w, waitingPage, html.EscapeString(p.target.String()), html.EscapeString(cause.Error())) // the browser may have gone
}
