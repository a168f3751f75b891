// Package lazy keeps work out of the start of the program, which every command pays for.
package lazy

import (
	"regexp"
	"sync"
	"testing"
)

// Regexp is [regexp.MustCompile] on first use. In a test it compiles at once, so that a faulty pattern fails there.
func Regexp(pattern string) func() *regexp.Regexp {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
	if testing.Testing() {
		compiled()
	}
	return compiled
}
