package claude

import (
	"os"
	"path/filepath"
	"strings"

	"s2c/internal/lazy"
)

// shimTarget matches the line with which npm, pnpm and Yarn start a program beside their batch file.
var shimTarget = lazy.Regexp(`(?i)"%(?:dp0%|~dp0)\\([^"%]+\.exe)"\s+%\*`)

// pastShim returns the program that a Windows batch file stands for, and any other path as it is.
// cmd.exe would read the arguments as its own syntax, and mangle a schema.
func pastShim(path string) (string, error) {
	if kind := strings.ToLower(filepath.Ext(path)); kind != ".cmd" && kind != ".bat" {
		return path, nil
	}
	script, _ := os.ReadFile(path)
	target := shimTarget().FindSubmatch(script)
	if target == nil {
		return "", Unavailable(path + " is a batch file, which cannot pass a call on unchanged; run `claude update`, or set S2C_CLAUDE to the path of claude.exe")
	}
	return filepath.Join(filepath.Dir(path), strings.ReplaceAll(string(target[1]), `\`, "/")), nil
}
