package overlay

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-json-experiment/json"
)

func TestStampHandlerStampsOnlySavedFilesOfTheMapping(t *testing.T) {
	const code = "const a = <p />\n"
	dir, saved := t.TempDir(), &fstest.MapFile{Data: []byte(code)}
	if err := os.CopyFS(dir, fstest.MapFS{"app/a.tsx": saved, "app/other.tsx": saved, "outside.tsx": saved}); err != nil {
		t.Fatal(err)
	}
	handler := stampHandler(filepath.Join(dir, "app"), func(path string) bool { return path != "other.tsx" })
	for sent, isStamped := range map[sourceText]bool{
		{"a.tsx", code}:          true,
		{"a.tsx", "\n" + code}:   false,
		{"other.tsx", code}:      false,
		{"../outside.tsx", code}: false,
		{"", ""}:                 false,
	} {
		body, _ := json.Marshal(sent)
		recorder := httptest.NewRecorder()
		handler.ServeHTTP(recorder, httptest.NewRequest(http.MethodPost, "/", bytes.NewReader(body)))
		var got sourceText
		err := json.Unmarshal(recorder.Body.Bytes(), &got)
		if err != nil || isStamped != (got != sent) || isStamped != strings.Contains(got.Code, `<p data-s2c="a.tsx:1:11@`) {
			t.Errorf("%q gave %q, %v", sent, got, err)
		}
	}
}
