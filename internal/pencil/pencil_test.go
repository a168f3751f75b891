package pencil

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"s2c/internal/edit"
	"s2c/internal/pencil/penciltest"
)

func TestMain(m *testing.M) {
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0") // the name is valid
	testscript.Main(m, map[string]func(){"scripted-pencil": penciltest.Main})
}

// desk is a folder with a design, and a configuration for a server that has it open.
type desk struct {
	*testing.T
	edit.Disk
}

func newDesk(t *testing.T, design string, flags ...string) desk {
	d := desk{t, edit.Disk{Root: t.TempDir()}}
	d.write("design.pen", design)
	args := append([]string{"-unsaved", "unsaved.pen", "-calls", "calls"}, flags...)
	d.write("mcp.json", `{"mcpServers": {"pencil": {"command": "scripted-pencil", "args": `+literal(args)+`}}}`)
	return d
}

func (d desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d desk) wantError(err error, want string) {
	d.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		d.Fatalf("got %v, want an error with %q", err, want)
	}
}

func (d desk) write(name, text string) {
	d.must(os.MkdirAll(filepath.Dir(d.Abs(name)), 0o777))
	d.must(os.WriteFile(d.Abs(name), []byte(text), 0o666))
}

// read returns "" for a missing file.
func (d desk) read(name string) string {
	text, _ := d.Read(name)
	return string(text)
}

func (d desk) connect() *Editor {
	editor, err := Connect(d.Context(), d.Abs("mcp.json"))
	d.must(err)
	d.Cleanup(editor.Close)
	return editor
}

// shop returns the test design, with each old text replaced by the new one after it.
func shop(t *testing.T, oldAndNew ...string) string {
	file, err := os.ReadFile("testdata/shop.pen")
	if err != nil {
		t.Fatal(err)
	}
	text := string(file)
	for pair := range slices.Chunk(oldAndNew, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("the design has no %s", pair[0])
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	return text
}

func inEachDialect(t *testing.T, test func(t *testing.T, dialect string)) {
	for _, dialect := range []string{"execute", "batch", "batch-input"} {
		t.Run(dialect, func(t *testing.T) { test(t, "-dialect="+dialect) })
	}
}

func TestConnectStartsOnlyThePencilServer(t *testing.T) {
	t.Setenv("DIALECT", "batch")
	for name, text := range map[string]string{
		"mcp.json":         `{"mcpServers": {"other": {"command": "missing"}, "Pencil": {"command": "scripted-pencil", "args": ["-dialect=${DIALECT}"]}}}`,
		".cursor/mcp.json": `{"mcpServers": {"design": {"command": "${UNSET_NAME:-scripted-pencil}", "args": ["-dialect", "batch"]}}}`,
		".vscode/mcp.json": edit.BOM + "{\r\n// ours\r\n" + `"servers": {"pencil": {"command": "scripted-pencil",
			"args": ["-dialect=${env:DIALECT}", "-document=${workspaceFolder}/design.pen"],}}}`,
	} {
		d := newDesk(t, shop(t))
		d.write(name, text)
		editor, err := Connect(t.Context(), d.Abs(name))
		d.must(err)
		if got := strings.Join(editor.Tools(), " "); got != "batch_design batch_get get_editor_state get_variables set_variables" {
			t.Errorf("%s: got the tools %s", name, got)
		}
		editor.Close()
		_, err = editor.Read(t.Context(), d.Abs("design.pen"))
		d.wantError(err, "did not answer")
	}
}

func TestConnectNamesWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"mcpServers\": [": "mcp.json:2: ",
		`{}`:                   `no server named "pencil" under "mcpServers" (it has none)`,
		`{"mcpServers": {"a": {"command": "a"}, "b": {"command": "b"}}}`: "(it has a, b)",
		`{"mcpServers": {"pencil": {"type": "http"}}}`:                   "only a server that talks over stdio",
		`{"mcpServers": {"pencil": {"command": "./gone"}}}`:              "command ./gone is missing",
		`{"mcpServers": {"pencil": {"command": "no-such-pencil"}}}`:      "command no-such-pencil is missing",
	} {
		d := newDesk(t, shop(t))
		d.write("mcp.json", text)
		_, err := Connect(t.Context(), d.Abs("mcp.json"))
		d.wantError(err, want)
	}
	for flag, want := range map[string]string{
		"-fault=no-editor": "transport not connected to app: desktop; start Pencil",
		"-fault=crash":     "cannot reach the app",
		"-without=execute": "neither execute nor batch_design, only [get_app_state]",
	} {
		d := newDesk(t, shop(t), flag)
		_, err := Connect(t.Context(), d.Abs("mcp.json"))
		d.wantError(err, want)
	}
	d := newDesk(t, shop(t), "-fault=silent")
	_, err := Connect(t.Context(), d.Abs("none.json"))
	d.wantError(err, "none.json: does not exist")
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	_, err = Connect(ctx, d.Abs("mcp.json"))
	d.wantError(err, "did not answer")
}

func TestMissingToolsLimitWhatCanBeDone(t *testing.T) {
	d := newDesk(t, shop(t), "-dialect=batch", "-without=batch_design")
	editor := d.connect()
	d.must(editor.CanRead())
	d.wantError(editor.CanWrite(), "no batch_design tool")
	d.wantError(newDesk(t, shop(t), "-dialect=batch", "-without=batch_get").connect().CanRead(), "no batch_get tool")
}
