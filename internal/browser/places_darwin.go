package browser

import (
	"os"
	"path/filepath"
)

func usualPlaces() (paths []string) {
	for _, folder := range []string{"/", os.Getenv("HOME")} {
		for _, name := range []string{"Google Chrome", "Chromium", "Microsoft Edge"} {
			paths = append(paths, filepath.Join(folder, "Applications", name+".app", "Contents", "MacOS", name))
		}
	}
	return paths
}
