// Package fault turns a bug that one input brings out into an error, so that a watch outlives it.
package fault

import (
	"fmt"
	"runtime"
	"strings"
)

// Error is a panic that was caught.
type Error struct {
	cause any
	// function is the innermost of s2c's own on the stack.
	function string
}

func (e *Error) Error() string {
	return fmt.Sprintf("s2c failed in %s (%v); this is a bug, so please report it", e.function, e.cause)
}

// Catch puts a panic in err, when it is deferred. It takes those of Go and of libraries, which are errors and strings.
func Catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case *Error: // handed on from another goroutine
		*err = cause
	case error, string:
		*err = &Error{cause, panicking()}
	default:
		panic(cause)
	}
}

// Guard runs step under [Catch].
func Guard(step func() error) (err error) {
	defer Catch(&err)
	return step()
}

func panicking() string {
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for {
		if frame, more := frames.Next(); !more || strings.HasPrefix(frame.Function, "s2c/") {
			return fmt.Sprintf("%s:%d", frame.Function, frame.Line)
		}
	}
}
