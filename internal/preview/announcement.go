package preview

import (
	"bytes"
	"context"
	"net"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// announcement hears from a server's output where it serves, as its config may ask for https or a base path.
type announcement struct {
	host    string
	pattern *regexp.Regexp
	mu      sync.Mutex
	address *url.URL
	// line is the part of the output that has no line end yet.
	line []byte
}

func newAnnouncement(at *net.TCPAddr) *announcement {
	pattern := `(https?://(?:127\.0\.0\.1|localhost):` + strconv.Itoa(at.Port) + `\b[^\s\x1b]*)[^\n]*\n`
	return &announcement{host: at.String(), pattern: regexp.MustCompile(pattern)}
}

func (a *announcement) Write(output []byte) (int, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.address == nil {
		a.line = append(a.line, output...)
		if found := a.pattern.FindStringSubmatch(string(a.line)); found != nil {
			a.address, _ = url.Parse(found[1]) // if not, it has not been announced
		}
		a.line = a.line[bytes.LastIndexByte(a.line, '\n')+1:]
	}
	return len(output), nil
}

// await returns a server's origin and base path, or nothing if ctx ends first. One that keeps quiet is taken to be
// there once it has listened for a while: Vite also opens its port for a moment, to see whether that is free.
func (a *announcement) await(ctx context.Context) (origin, base string) {
	const patience = 10 * time.Second
	for since := time.Now(); pause(ctx, 25*time.Millisecond); {
		connection, err := net.Dial("tcp", a.host)
		if err != nil {
			since = time.Now()
			continue
		}
		_ = connection.Close()
		if address := a.heard(); address != nil {
			return address.Scheme + "://" + a.host, strings.TrimSuffix(address.EscapedPath(), "/")
		} else if time.Since(since) > patience {
			return "http://" + a.host, ""
		}
	}
	return "", ""
}

func (a *announcement) heard() *url.URL {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.address
}

// under returns a page as it is served below a base path.
func (p Page) under(base string) Page {
	if base != "" && !strings.HasPrefix(p.Route+"/", base+"/") {
		p.Route = base + "/" + strings.TrimPrefix(p.Route, "/")
	}
	return p
}
