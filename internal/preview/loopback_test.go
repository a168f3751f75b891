package preview

import "testing"

func TestEnsureLoopback(t *testing.T) {
	for address, want := range map[string]bool{
		"http://localhost:5173": true, "https://App.LOCALHOST/a": true, "http://127.0.0.1:1": true, "http://[::1]:3000": true,
		"localhost:5173": false, "file:///index.html": false, "http://": false, "http://shop.invalid": false,
		"http://localhost.invalid": false, "http://localhost@shop.invalid": false,
	} {
		if err := EnsureLoopback(address); (err == nil) != want {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func TestARouteStaysOnItsHost(t *testing.T) {
	for route, want := range map[string]string{
		"": "/app?a=1", "/about?b=2#top": "/about?b=2#top", "//shop.invalid/a": "/a", "http://shop.invalid/a": "/a", "/100%": "/100%25",
	} {
		address, err := locate("http://localhost:1/app?a=1", route)
		must(t, err)
		expect(t, address.String(), "http://localhost:1"+want)
	}
}
