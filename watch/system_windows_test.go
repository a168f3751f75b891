package watch

import (
	"maps"
	"slices"
	"testing"
)

// A handle on a folder below the root would keep the user from renaming those above it.
func TestOneHandleServesATree(t *testing.T) {
	p := newProject(t, "src/a/b/c.tsx")
	n, err := newNotifier()
	p.must(err)
	defer func() { p.must(n.close()) }()
	p.must(n.add(p.path("src/a/b"), entries))
	p.must(n.add(p.path("src"), entries))
	for _, dir := range []string{"src", "src/a", "src/a/b"} {
		p.must(n.add(p.path(dir), tree))
	}
	if held := slices.Collect(maps.Keys(n.system.readers)); !slices.Equal(held, []string{p.path("src")}) {
		t.Errorf("handles are held on %q", held)
	}
}
