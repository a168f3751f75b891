package overlay

import (
	"net/http"
	"slices"
	"strings"

	"s2c/internal/lazy"
)

// admitOverlay widens a page's Content Security Policies by just the overlay's script and its requests.
func admitOverlay(header http.Header, nonce string) {
	for _, name := range []string{"Content-Security-Policy", "Content-Security-Policy-Report-Only"} {
		var widened []string
		for _, line := range header.Values(name) {
			for text := range strings.SplitSeq(line, ",") {
				widened = append(widened, parsePolicy(text).admitting(nonce).String())
			}
		}
		header[name] = widened
	}
}

// policy is a list of directives, each a name and then its sources.
type policy [][]string

func parsePolicy(text string) (p policy) {
	for directive := range strings.SplitSeq(text, ";") {
		if words := strings.Fields(directive); len(words) > 0 {
			p = append(p, words)
		}
	}
	return p
}

var strictSource = lazy.Regexp(`^'(nonce-|sha\d+-|strict-dynamic)`)

func (p policy) admitting(nonce string) policy {
	if scripts := p.first("script-src-elem", "script-src", "default-src"); scripts != nil {
		source := "'nonce-" + nonce + "'"
		// The first nonce in a list would turn its 'unsafe-inline' off.
		if slices.Contains(scripts, "'unsafe-inline'") && !slices.ContainsFunc(scripts, strictSource().MatchString) {
			source = "'self'"
		}
		p = p.with("script-src-elem", scripts[1:], source)
	}
	if requests := p.first("connect-src", "default-src"); requests != nil {
		p = p.with("connect-src", requests[1:], "'self'")
	}
	return p
}

// first returns the directive of the first of names that the policy has.
func (p policy) first(names ...string) []string {
	for _, name := range names {
		for _, directive := range p {
			if strings.EqualFold(directive[0], name) {
				return directive
			}
		}
	}
	return nil
}

// with sets a directive to sources and one more.
func (p policy) with(name string, sources []string, added string) policy {
	kept := slices.DeleteFunc(slices.Clone(sources), func(source string) bool { return source == "'none'" || source == added })
	others := slices.DeleteFunc(p, func(directive []string) bool { return strings.EqualFold(directive[0], name) })
	return append(others, slices.Concat([]string{name}, kept, []string{added}))
}

func (p policy) String() string {
	directives := make([]string, len(p))
	for i, words := range p {
		directives[i] = strings.Join(words, " ")
	}
	return strings.Join(directives, "; ")
}
