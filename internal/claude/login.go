package claude

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime"
	"strconv"

	"github.com/go-json-experiment/json"

	"s2c/internal/edit"
)

// login is the part of the user's own Claude settings that says how to reach the model.
// --restricted ignores those settings whole, which would log out anyone who set up a gateway or
// a cloud provider there, or send their prompts past it. A project's settings are never read.
type login struct {
	Env map[string]any `json:"env"`
	helpers
}

// helpers are the user's commands that fetch credentials.
type helpers struct {
	APIKey              string `json:"apiKeyHelper,omitempty"`
	AWSAuthRefresh      string `json:"awsAuthRefresh,omitempty"`
	AWSCredentialExport string `json:"awsCredentialExport,omitempty"`
	GCPAuthRefresh      string `json:"gcpAuthRefresh,omitempty"`
}

func readLogin(env environment) (found login, err error) {
	home := env["HOME"]
	if runtime.GOOS == "windows" {
		home = env["USERPROFILE"]
	}
	path := filepath.Join(cmp.Or(env["CLAUDE_CONFIG_DIR"], filepath.Join(home, ".claude")), "settings.json")
	if !filepath.IsAbs(path) {
		return found, nil // It would be the project's.
	}
	text, err := edit.ReadSettings(path)
	if text = bytes.TrimSpace(text); len(text) > 0 {
		err = json.Unmarshal(text, &found, lenient)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		// The cause could quote a key.
		return found, Unavailable("cannot read " + path + ", which may say how to reach the model; make it valid JSON")
	}
	return found, nil
}

func (l login) entries() (entries []string) {
	for name, value := range l.Env {
		if number, ok := value.(float64); ok {
			value = strconv.FormatFloat(number, 'f', -1, 64)
		}
		entries = append(entries, fmt.Sprint(name, "=", value))
	}
	return entries
}
