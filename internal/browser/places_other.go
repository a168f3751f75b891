//go:build !darwin && !windows

package browser

func usualPlaces() []string {
	return []string{"/opt/google/chrome/chrome", "/snap/bin/chromium", "/opt/microsoft/msedge/msedge"}
}
