package script

import (
	"fmt"
	"time"

	"github.com/evanw/esbuild/pkg/api"

	"s2c/internal/edit"
)

const (
	// Largest bounds a script, whose tree may take a hundred times its size.
	Largest = 2 << 20
	// deepest bounds a tree. What lies below it is an ERROR node.
	deepest = 2000
	// shallowTokens is the most code that esbuild, which recurses without a limit, has the stack for however it nests.
	shallowTokens = 64 << 10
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
func ensureShallow(file string, text []byte, span edit.Span) error {
	if span.End-span.Start <= shallowTokens || mostTokens(span.Of(text)) <= shallowTokens {
		return nil
	}
	for v := range grammarFor(file).parse(span.Of(text)) {
		if v.depth > deepest {
			return edit.FaultAt(text, span.Start+v.Start, fmt.Sprintf("code is nested too deeply: the limit is %d levels", deepest))
		}
	}
	return nil
}

// mostTokens counts a word as one token, a space as none, and any other byte as one.
func mostTokens(code []byte) (count int) {
	inWord := false
	for _, c := range code {
		isLetter := 'a' <= c|0x20 && c|0x20 <= 'z'
		if c > ' ' && (!isLetter || !inWord) {
			count++
		}
		inWord = isLetter
	}
	return count
}
