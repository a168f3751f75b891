// Package pencil is a client of the Pencil editor's MCP server. Start at [Connect].
//
// The server's tools differ by release, so it is asked for them, and spoken to in the dialect that
// they show. s2c makes and checks every edit on the file's bytes as usual; [Editor.Send] then works
// out the operations between the two versions, so that no model ever holds the editor's tools.
package pencil

import (
	"context"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/lazy"
)

// Editor is a running editor, reached through a server that s2c has started.
type Editor struct {
	*connection
	dialect dialect
}

// Connect starts the Pencil server that an MCP configuration file names, and makes sure that an
// editor answers. ctx bounds only the start: the server runs until [Editor.Close].
func Connect(ctx context.Context, configPath string) (*Editor, error) {
	how, err := readLaunch(configPath)
	if err != nil {
		return nil, edit.InFile(configPath, err)
	}
	c, err := connect(ctx, how)
	if err != nil {
		return nil, err
	}
	e := &Editor{connection: c}
	switch {
	case c.offers("execute"):
		e.dialect = executeDialect{c}
	case c.offers("batch_get") || c.offers("batch_design"):
		e.dialect = batchDialect{c}
	default:
		e.Close()
		return nil, fmt.Errorf("the Pencil server offers neither execute nor batch_design, only [%s]; check mcpConfigPath, or update s2c", strings.Join(e.Tools(), ", "))
	}
	if _, err := e.state(ctx); err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

// Tools returns the names of the server's tools, in order.
func (e *Editor) Tools() []string { return slices.Sorted(maps.Keys(e.tools)) }

// CanRead returns nil if the server has the tools that [Editor.Read] takes.
func (e *Editor) CanRead() error {
	toRead, _ := e.dialect.needs()
	return e.ensureOffers(toRead...)
}

// CanWrite returns nil if the server has the tools that [Editor.Send] takes.
func (e *Editor) CanWrite() error {
	toRead, toWrite := e.dialect.needs()
	return e.ensureOffers(slices.Concat(toRead, toWrite)...)
}

// state returns the editor's account of itself, which is prose, or "" if no tool gives one.
func (e *Editor) state(ctx context.Context) (string, error) {
	for _, tool := range []string{"get_app_state", "get_editor_state"} {
		if !e.offers(tool) {
			continue
		}
		flags := object{}
		for _, name := range e.tools[tool].Required {
			if strings.HasPrefix(name, "include_") {
				flags[name] = false
			}
		}
		answer, err := e.call(ctx, tool, "", flags)
		if err != nil {
			return "", fmt.Errorf("%w; start Pencil, and open the design in it", err)
		}
		return answer, nil
	}
	return "", nil
}

// designPath matches the absolute path of a design, the first of which in the state is the active one.
var designPath = lazy.Regexp("(?m)(?:^|[\\s`\"'(]|file://)((?:/|[A-Za-z]:[\\\\/])[^\n`\"]*?\\S\\.pen)\\b")

// ensureOpen refuses if the editor names another design as its active one. A server may ignore
// filePath, and a copy of a design has the same ids, so reading nodes back would not show it.
func (e *Editor) ensureOpen(ctx context.Context, file string) error {
	state, err := e.state(ctx)
	match := designPath().FindStringSubmatch(state)
	if match == nil {
		return err
	}
	unescaped, _ := url.PathUnescape(match[1]) // then it was no URL
	if isSameFile(match[1], file) || isSameFile(unescaped, file) {
		return nil
	}
	return fmt.Errorf("the editor has %s open; open %s in it", match[1], file)
}

func isSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return filepath.Clean(a) == filepath.Clean(b) || errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
