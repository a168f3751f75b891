package preview

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/chromedp/chromedp"
)

// loopbackHosts are all that a page may reach.
var loopbackHosts = []string{"localhost", "*.localhost", "127.0.0.1", "::1"}

// resolverRules leave every other name and address unknown.
var resolverRules = "MAP * ~NOTFOUND, EXCLUDE " + strings.Join(loopbackHosts, ", EXCLUDE ")

// confinement acts in the browser's network stack, so it holds for workers, WebSockets and redirects too.
// A proxy that cannot be found takes the place of the user's, which might be on loopback and lead out.
func confinement() []chromedp.ExecAllocatorOption {
	return []chromedp.ExecAllocatorOption{
		chromedp.Flag("host-resolver-rules", resolverRules),
		chromedp.ProxyServer("http://proxy.invalid"),
		chromedp.Flag("proxy-bypass-list", "<-loopback>;"+strings.ReplaceAll(strings.Join(loopbackHosts, ";"), "::1", "[::1]")),
		chromedp.Flag("ignore-certificate-errors", true), // a dev server makes its own
		chromedp.Flag("webrtc-ip-handling-policy", "disable_non_proxied_udp"),
	}
}

// remoteHost returns the host of an address that is not on loopback, or else "".
func remoteHost(address string) string {
	u, err := url.Parse(address)
	if err != nil || !slices.Contains([]string{"http", "https", "ws", "wss"}, u.Scheme) {
		return ""
	}
	if slices.ContainsFunc(loopbackHosts, func(pattern string) bool {
		matches, _ := path.Match(pattern, strings.ToLower(u.Hostname())) // the patterns are well formed
		return matches
	}) {
		return ""
	}
	return u.Hostname()
}

// EnsureLoopback returns why an address may not be loaded.
func EnsureLoopback(address string) error {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || remoteHost(address) != "" {
		return fmt.Errorf("%q is not an address on this machine; give one such as http://localhost:5173", address)
	}
	return nil
}

// routeOf is the reverse of [locate].
func routeOf(address *url.URL) string {
	return (&url.URL{Path: cmp.Or(address.Path, "/"), RawQuery: address.RawQuery, Fragment: address.Fragment}).String()
}

// locate returns the address of a route, which cannot lead to another host.
func locate(base, route string) (*url.URL, error) {
	if err := EnsureLoopback(base); err != nil {
		return nil, err
	}
	address, _ := url.Parse(base) // it just parsed
	if route != "" && route != "/" {
		place, err := url.Parse(route)
		if err != nil {
			place = &url.URL{Path: route}
		}
		address.Path, address.RawPath = "/"+strings.TrimPrefix(place.Path, "/"), ""
		address.RawQuery, address.Fragment = place.RawQuery, place.Fragment
	}
	return address, nil
}
