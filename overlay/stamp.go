package overlay

import (
	"io/fs"
	"net/http"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"

	"s2c/internal/edit"
	"s2c/internal/stamp"
)

// largestSource bounds a request to stamp. Nobody writes a larger file by hand.
const largestSource = 2 << 20

// sourceText is what the Vite plugin sends, and gets back. File is relative to the project, with forward slashes.
type sourceText struct {
	File string `json:"file"`
	Code string `json:"code"`
}

// stampHandler stamps the text of the files under root that holds accepts, and returns any other as it came.
func stampHandler(root string, holds func(path string) bool) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var source sourceText
		if err := json.UnmarshalRead(http.MaxBytesReader(w, r.Body, largestSource), &source); err != nil {
			http.Error(w, "read the file to stamp: "+err.Error(), http.StatusBadRequest)
			return
		}
		if fs.ValidPath(source.File) && holds(source.File) && source.isSavedIn(root) {
			source.Code = string(stamp.Add(source.File, []byte(source.Code)))
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.MarshalWrite(w, source) // the plugin may have stopped waiting
	})
}

// isSavedIn is false for what another plugin has made of the file, whose lines are not the file's.
func (s sourceText) isSavedIn(root string) bool {
	saved, err := os.ReadFile(filepath.Join(root, filepath.FromSlash(s.File)))
	return err == nil && edit.Plain(saved) == edit.Plain([]byte(s.Code))
}
