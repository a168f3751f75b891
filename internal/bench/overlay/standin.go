package main

import (
	"log"
	"os"
	"slices"

	"s2c/overlay/e2e"
)

// standIn takes the place of a test, for the harness.
type standIn struct{ cleanups []func() }

func (s *standIn) Helper()                          {}
func (s *standIn) Failed() bool                     { return false }
func (s *standIn) Cleanup(cleanup func())           { s.cleanups = append(s.cleanups, cleanup) }
func (s *standIn) Logf(format string, args ...any)  { log.Printf(format, args...) }
func (s *standIn) Skipf(format string, args ...any) { s.Fatalf(format, args...) }

func (s *standIn) Fatalf(format string, args ...any) {
	s.end()
	log.Fatalf(format, args...)
}

func (s *standIn) TempDir() string {
	dir, err := os.MkdirTemp("", "s2c-bench-")
	if err != nil {
		s.Fatalf("%v", err)
	}
	s.Cleanup(func() { _ = os.RemoveAll(dir) }) // it is the system's to sweep otherwise
	return dir
}

func (s *standIn) end() {
	cleanups := s.cleanups
	s.cleanups = nil
	for _, cleanup := range slices.Backward(cleanups) {
		cleanup()
	}
	e2e.Shutdown()
}
