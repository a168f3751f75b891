package preview

import (
	"bytes"
	"context"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// announcement hears from a server's output where it serves, as its config may ask for https or a base path.
type announcement struct {
	pattern *regexp.Regexp
	mu      sync.Mutex
	address *url.URL
	// line is the part of the output that has no line end yet.
	line []byte
}

func newAnnouncement(port int) *announcement {
	return &announcement{pattern: regexp.MustCompile(`(https?)://(?:127\.0\.0\.1|localhost):(` + strconv.Itoa(port) + `)\b([^\s\x1b]*)[^\n]*\n`)}
}

func (a *announcement) Write(output []byte) (int, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.address == nil {
		a.line = append(a.line, output...)
		if found := a.pattern.FindStringSubmatch(string(a.line)); found != nil {
			a.address, _ = url.Parse(found[1] + "://127.0.0.1:" + found[2] + found[3]) // if not, it has not been announced
		}
		a.line = a.line[bytes.LastIndexByte(a.line, '\n')+1:]
	}
	return len(output), nil
}

// await returns the origin and the base path of a server that listens. One that keeps quiet has the origin given, and no base.
func (a *announcement) await(ctx context.Context, usual string) (origin, base string) {
	const patience = 5 * time.Second
	for started := time.Now(); time.Since(started) < patience && pause(ctx, 10*time.Millisecond); {
		a.mu.Lock()
		address := a.address
		a.mu.Unlock()
		if address != nil {
			return address.Scheme + "://" + address.Host, strings.TrimSuffix(address.EscapedPath(), "/")
		}
	}
	return usual, ""
}

// under returns a page as it is served below a base path.
func (p Page) under(base string) Page {
	if base != "" && !strings.HasPrefix(p.Route+"/", base+"/") {
		p.Route = base + "/" + strings.TrimPrefix(p.Route, "/")
	}
	return p
}
