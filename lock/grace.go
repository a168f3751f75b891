package lock

import (
	"maps"
	"time"
)

// GracePeriod is how long a file that was just written is left unread.
const GracePeriod = 200 * time.Millisecond

// Grace postpones reading files until their grace period ends. It drops nothing: echoes
// of our own writes are told from edits by hash. The zero Grace is ready to use.
type Grace struct {
	until     map[string]time.Time
	postponed map[string]bool
}

// Start begins the grace period of each path.
func (g *Grace) Start(now time.Time, paths ...string) {
	if g.until == nil {
		g.until = map[string]time.Time{}
	}
	maps.DeleteFunc(g.until, func(_ string, until time.Time) bool { return !until.After(now) })
	for _, path := range paths {
		g.until[path] = now.Add(GracePeriod)
	}
}

// Admit returns the paths, of those given and those postponed earlier, that may be read
// now, and how long it is until the next of the others may be; 0 if none waits.
func (g *Grace) Admit(now time.Time, paths ...string) (ready []string, wait time.Duration) {
	if g.postponed == nil {
		g.postponed = map[string]bool{}
	}
	for _, path := range paths {
		g.postponed[path] = true
	}
	for path := range g.postponed {
		if left := g.until[path].Sub(now); left <= 0 {
			ready = append(ready, path)
			delete(g.postponed, path)
		} else if wait == 0 || left < wait {
			wait = left
		}
	}
	return ready, wait
}
