//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestInitAsksBeforeWiringVite(t *testing.T) {
	f := syncedProject(t)
	f.must(os.WriteFile(filepath.Join(f.dir, "vite.config.js"), []byte("export default {}\n"), 0o666))
	for _, key := range []string{enter, "y"} {
		s := f.inTerminal("init")
		s.see(`(?s)\+export default \{ plugins: \[s2c\(\)\] \}.*Add the overlay to vite.config.js\?`)
		s.press(key)
		s.exitsWith(0)
		if config := f.read("vite.config.js"); strings.Contains(config, "s2c()") != (key == "y") {
			t.Errorf("after %q the config is %s", key, config)
		}
	}
}
