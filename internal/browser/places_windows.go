package browser

import (
	"os"
	"path/filepath"
)

func usualPlaces() (paths []string) {
	for _, program := range []string{`Google\Chrome\Application\chrome.exe`, `Chromium\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`} {
		for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
			if folder := os.Getenv(variable); folder != "" {
				paths = append(paths, filepath.Join(folder, program))
			}
		}
	}
	return paths
}
