package script

import (
	"fmt"
	"time"

	"github.com/evanw/esbuild/pkg/api"
	sitter "github.com/tree-sitter/go-tree-sitter"

	"s2c/internal/edit"
)

const (
	// Largest bounds a script, whose tree may take a hundred times its size.
	Largest = 2 << 20
	// deepest bounds a tree. What lies below it is an ERROR node.
	deepest = 2000
	// shallowSize is the most code that esbuild, which recurses without a limit, has the stack for however it nests.
	shallowSize = 64 << 10
	// longestCheck is about ten times what the largest script takes.
	longestCheck = 5 * time.Second
)

// faultsWithin gives up on code that takes esbuild exponential time, such as arrow functions nested in
// conditionals. esbuild cannot be stopped, so it runs on behind the refusal.
func faultsWithin(limit time.Duration, code string, loader api.Loader) []api.Message {
	faults := make(chan []api.Message, 1)
	go func() {
		faults <- api.Transform(code, api.TransformOptions{Loader: loader, JSX: api.JSXPreserve}).Errors
	}()
	select {
	case found := <-faults:
		return found
	case <-time.After(limit):
		return []api.Message{{Text: fmt.Sprintf("the code takes too long to check: the limit is %s", limit)}}
	}
}

// ensureShallow returns an error for code that would overflow esbuild's stack.
func ensureShallow(file string, text []byte, span edit.Span) (err error) {
	if span.End-span.Start <= shallowSize {
		return nil
	}
	grammarFor(file).walk(span.Of(text), func(cursor *sitter.TreeCursor) {
		if sinksPast(cursor, deepest) {
			err = edit.FaultAt(text, span.Start+int(cursor.Node().StartByte()), fmt.Sprintf("code is nested too deeply: the limit is %d levels", deepest))
		}
	})
	return err
}

// sinksPast leaves the cursor on a node that is more than some levels below it, if there is one.
func sinksPast(cursor *sitter.TreeCursor, levels uint) bool {
	if cursor.Node().DescendantCount() <= levels || !cursor.GotoFirstChild() {
		return false
	}
	for more := true; more; more = cursor.GotoNextSibling() {
		if levels == 0 || sinksPast(cursor, levels-1) {
			return true
		}
	}
	cursor.GotoParent()
	return false
}
