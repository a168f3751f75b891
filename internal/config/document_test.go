package config

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"s2c/internal/edit"
)

func TestSpellingsOfOneFile(t *testing.T) {
	const clean = "{\n\"mappings\": [{\"penFile\": \"a//b.pen\"}]\n}\n"
	root := newProject(t, tree{FileName: clean})
	want := mustLoad(t, root)
	for name, text := range map[string]string{
		"byte order mark": "\uFEFF" + clean,
		"UTF-16":          "\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00",
		"UTF-16, big end": "\xfe\xff\x00" + strings.Join(strings.Split(clean, ""), "\x00"),
		"CRLF":            strings.ReplaceAll("// top\n"+clean, "\n", "\r\n"),
		"trailing commas": `{"mappings": [{"penFile": "a//b.pen",},],}`,
		"comments":        "/* a */ {\"mappings\": // b\n[{\"penFile\": \"a//b.pen\"}]}",
		"last comment":    clean + "// no line end",
		"Latin-1 comment": "// caf\xe9\n" + clean,
		"schema":          `{"$schema": "config.schema.json", "mappings": [{"penFile": "a//b.pen"}]}`,
		"nulls":           `{"version": null, "mappings": [{"penFile": "a//b.pen", "id": null}], "settings": null}`,
	} {
		writeTree(t, root, tree{FileName: text})
		expectEqual(t, name, mustLoad(t, root), want)
	}
}

// expectFault loads text as s2c's own file; want is the start of the message after the file's name.
func expectFault(t *testing.T, text, want string) {
	t.Helper()
	root := newProject(t, tree{FileName: text})
	_, err := Load(root, "")
	expectError(t, err, filepath.Join(root, FileName)+":"+want)
}

func TestMalformedFile(t *testing.T) {
	expectFault(t, "", "1:1: the file is empty")
	expectFault(t, "\uFEFF"+" \r\n", "1:1: the file is empty")
	expectFault(t, strings.Repeat(`["]", /* ] */`, 20_000), "1:130001: the file is nested too deeply")
	expectFault(t, "\x00{\x00}", "1:1: the file is binary, or UTF-16")
	expectFault(t, "{\n  \"mappings\": [\n", "2:16: the file ends too early")
	expectFault(t, "{\r\n  mappings: []}", "2:3: this is not JSON")
	expectFault(t, `{"a": "src\components"}`, "1:7: this string is malformed")
	expectFault(t, "\uFEFF"+`{"é": 1 "b": 2}`, `1:9: invalid character '"' after object value`)
	expectFault(t, "{}\n<<<<<<< HEAD", "2:1: invalid character '<'")
}

func FuzzDecode(f *testing.F) {
	f.Add(minimalFile)
	f.Add(pencilSyncFile)
	f.Add(`{"mappings": [null, {"codeGlobs": ["!", ""]}], "settings": {"debounceMs": 1e999}}`)
	path := filepath.Join(f.TempDir(), FileName)
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := parseDocument(path, edit.Decode([]byte(text)))
		if err == nil {
			_, err = decodeConfig(doc, true)
		}
		if fault, ok := errors.AsType[*Error](err); err != nil && (!ok || fault.Line < 1 || fault.Column < 1) {
			t.Errorf("%v has no place", err)
		}
	})
}
