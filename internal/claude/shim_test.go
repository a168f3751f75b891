package claude

import (
	"os"
	"path/filepath"
	"testing"
)

func TestBatchFileIsNotRun(t *testing.T) {
	for line, want := range map[string]string{
		`"%dp0%\node_modules\@anthropic-ai\claude-code\bin\claude.exe"   %*`: "node_modules/@anthropic-ai/claude-code/bin/claude.exe",
		`@"%~dp0\..\global\5\bin\claude.exe" %*`:                             "../global/5/bin/claude.exe",
		`"%~dp0\node.exe"  "%~dp0\node_modules\claude-code\cli.js" %*`:       "",
	} {
		dir := t.TempDir()
		shim := filepath.Join(dir, "claude.CMD")
		if err := os.WriteFile(shim, []byte("@ECHO off\r\n"+line+"\r\n"), 0o700); err != nil {
			t.Fatal(err)
		}
		got, err := environment{"S2C_CLAUDE": shim}.findCLI()
		if want == "" && err == nil || want != "" && got != filepath.Join(dir, want) {
			t.Errorf("%s: got %q, %v", line, got, err)
		}
	}
}
