package pages

import "testing"

func TestRouteFit(t *testing.T) {
	// Each route serves its path, and more closely than the next; the last does not.
	for path, routes := range map[string][]string{
		"/":          {"/", "/*", "/:id"},
		"/blog/new":  {"/blog/new", "/blog/[slug]", "/[...rest]", "/blog"},
		"/shop/cart": {"/(store)/shop/cart", "/shop/$item", "/shop/cart/pay"},
	} {
		fits := make([]int, len(routes))
		for i, route := range routes {
			if fits[i] = routeFit(segments(route), segments(path)); i > 0 && fits[i] >= fits[i-1] || fits[i] == 0 != (i == len(routes)-1) {
				t.Errorf("%s fits %s by %d, in %v", route, path, fits[i], fits)
			}
		}
	}
}
