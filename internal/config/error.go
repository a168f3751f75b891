package config

import "fmt"

// Error is a fault in the configuration, which only the user can put right.
type Error struct {
	// File is where the fault lies, or "" when it is not in a file.
	File string
	// Line and Column count from 1, and are 0 for a fault of the whole file.
	Line, Column int
	// Problem says what is wrong, and Fix what to do about it.
	Problem, Fix string
}

// Error returns "file:line:column: problem; fix", less the parts that are unknown.
func (e *Error) Error() string {
	message := e.Problem + "; " + e.Fix
	switch {
	case e.File == "":
		return message
	case e.Line == 0:
		return e.File + ": " + message
	default:
		return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, message)
	}
}
