package overlay

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestBundleJoinsModulesAndStylesheets(t *testing.T) {
	files := fstest.MapFS{
		"client/main.ts":     {Data: []byte(`import { look } from "./ui/dock"; console.log(look, import.meta.url)`)},
		"client/ui/dock.ts":  {Data: []byte(`import sheet from "../dock.css"; export const look: string = sheet`)},
		"client/dock.css":    {Data: []byte(`p { top: 0 }`)},
		"client/mistaken.ts": {Data: []byte(`import "./missing"`)},
	}
	if script, err := bundle(files, "client/main.ts"); err != nil || !strings.Contains(string(script), `"p { top: 0 }"`) || !strings.Contains(string(script), "import.meta.url") {
		t.Errorf("got %s, %v", script, err)
	}
	if _, err := bundle(files, "client/mistaken.ts"); err == nil || !strings.Contains(err.Error(), "client/missing.ts") {
		t.Errorf("got %v for a missing module", err)
	}
}
