package preview

import (
	"context"
	"slices"
)

// mostFragments bounds the links that are tried for one screen.
const mostFragments = 12

// seek returns the fragment, such as /cart in #/cart, behind which the page shows its screen; "" if it shows
// it already, or behind none. Only such links are followed, as they ask nothing of the server.
func (t *tab) seek(ctx context.Context, files sources) string {
	landmarks := files.targets(slices.DeleteFunc(slices.Clone(t.Page.Probes), func(probe Probe) bool {
		return !probe.IsLandmark || probe.Screen != t.Page.Screen
	}))
	// A call fails while the page is on its way to another, which is then not the one.
	isShown := func() bool {
		shows, _ := call[bool](ctx, "showsAny", landmarks)
		return shows
	}
	if len(landmarks) == 0 || isShown() {
		return ""
	}
	fragments, _ := call[[]string](ctx, "fragments", mostFragments)
	for _, fragment := range fragments {
		_, _ = call[string](ctx, "follow", fragment)
		if t.settle(ctx); isShown() {
			return fragment
		}
	}
	return ""
}
