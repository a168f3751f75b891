// Package penciltest is a scripted Pencil MCP server. It holds a document in memory and really
// runs the operations that it is sent. It follows users' reports of the editor, not the editor.
//
// A test registers [Main] as a command, and names that command in an MCP configuration.
package penciltest

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/mark3labs/mcp-go/server"
)

type options struct {
	dialect, document, content, unsaved, calls, fault, hidden string
	depth                                                     int
}

// Main serves over stdio, as its flags say. To "save" in the editor, copy the -unsaved file over the design.
func Main() {
	var o options
	flags := flag.NewFlagSet("pencil", flag.ExitOnError)
	flags.StringVar(&o.dialect, "dialect", "execute", "execute, batch, or batch-input for the releases that renamed `operations`")
	flags.StringVar(&o.document, "document", "design.pen", "the design that is open")
	flags.StringVar(&o.content, "content", "", "the design's JSON, if -document is encrypted")
	flags.StringVar(&o.unsaved, "unsaved", "", "where the document is kept after each write, and loaded from if it exists")
	flags.StringVar(&o.calls, "calls", "", "where each call is appended, as a line of JSON")
	flags.StringVar(&o.hidden, "without", "", "a tool to leave out")
	flags.IntVar(&o.depth, "depth", 1000, "the most levels of children in one answer")
	flags.StringVar(&o.fault, "fault", "", "no-editor, silent, crash, cut-answers, refuse-edits or keep-properties")
	_ = flags.Parse(os.Args[1:]) // it exits on an error
	if err := o.serve(); err != nil {
		log.Fatal(err)
	}
}

func (o options) serve() (err error) {
	switch o.fault {
	case "silent":
		_, err := io.Copy(io.Discard, os.Stdin)
		return err
	case "crash":
		return errors.New("cannot reach the app")
	}
	if o.document, err = filepath.Abs(o.document); err != nil {
		return err
	}
	var text []byte
	for _, path := range []string{o.unsaved, o.content, o.document} {
		if text, err = os.ReadFile(path); err == nil {
			break
		}
	}
	if err != nil {
		return err
	}
	e := &editor{options: o}
	if err := json.Unmarshal(text, &e.root); err != nil {
		return err
	}
	return server.ServeStdio(e.server(), server.WithWorkerPoolSize(1))
}

func (e *editor) keepUnsaved() error {
	if e.unsaved == "" {
		return nil
	}
	return os.WriteFile(e.unsaved, encode(e.root, jsontext.WithIndent("  ")), 0o666)
}

func (e *editor) record(tool string, arguments object) error {
	if e.calls == "" {
		return nil
	}
	file, err := os.OpenFile(e.calls, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(file, "%s\n", encode(object{"tool": tool, "arguments": arguments}))
	return errors.Join(err, file.Close())
}

func encode(value any, more ...json.Options) []byte {
	text, _ := json.Marshal(value, append(more, json.Deterministic(true))...) // it came from JSON
	return text
}

func clone[T any](value T) (copied T) {
	_ = json.Unmarshal(encode(value), &copied) // it was just encoded
	return copied
}
