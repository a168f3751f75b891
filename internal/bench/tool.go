package main

import (
	"context"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	s2cName  = "s2c"
	peerName = "pencil-sync"
)

// A tool is a program under measurement, and how to drive it.
type tool struct {
	name string
	// binary is set for s2c, which has further commands.
	binary      string
	sync, watch []string
	// syncWithModel may call the Claude CLI.
	syncWithModel []string
	// ready is what watch prints once it has started.
	ready string
	// pause is how long watch must have been quiet before the next save.
	pause    time.Duration
	stateDir string
}

// findTools returns s2c, built into buildDir unless one was given, and the peer if there is one.
func findTools(ctx context.Context, opts options, buildDir string) ([]tool, error) {
	binary := opts.s2c
	if binary == "" {
		log.Print("building s2c")
		binary = filepath.Join(buildDir, "s2c")
		if err := runToEnd(exec.CommandContext(ctx, "go", "build", "-o", binary, "s2c/cmd/s2c")); err != nil {
			return nil, err
		}
	}
	binary, err := filepath.Abs(binary)
	if err != nil {
		return nil, err
	}
	peer, err := absolutePaths(strings.Fields(opts.peer))
	if err != nil {
		return nil, err
	}
	if len(peer) == 0 {
		return []tool{s2cTool(binary)}, nil
	}
	return []tool{s2cTool(binary), peerTool(peer)}, nil
}

func s2cTool(binary string) tool {
	return tool{
		name:          s2cName,
		binary:        binary,
		sync:          []string{binary, "sync", "--no-agent"},
		syncWithModel: []string{binary, "sync"},
		watch:         []string{binary, "watch", "--json", "--no-agent"},
		ready:         `{"event":"ready"}`,
		pause:         300 * time.Millisecond,
		stateDir:      ".s2c",
	}
}

func peerTool(command []string) tool {
	return tool{
		name:          peerName,
		sync:          slices.Concat(command, []string{"sync"}),
		syncWithModel: slices.Concat(command, []string{"sync"}),
		watch:         slices.Concat(command, []string{"watch"}),
		ready:         "Press Ctrl+C to stop",
		// It drops any save that it notices within 500 ms of a sync.
		pause:    700 * time.Millisecond,
		stateDir: ".pencil-sync",
	}
}

// absolutePaths lets a command that names files run from any folder.
func absolutePaths(command []string) ([]string, error) {
	absolute := slices.Clone(command)
	for i, word := range command {
		if info, err := os.Stat(word); err != nil || info.IsDir() {
			continue
		}
		path, err := filepath.Abs(word)
		if err != nil {
			return nil, err
		}
		absolute[i] = path
	}
	return absolute, nil
}
