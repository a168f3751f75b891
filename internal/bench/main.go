// Command bench times s2c on generated projects, alone or beside pencil-sync,
// and prints one table of medians with the goal beside each ratio.
//
//	go run ./internal/bench -peer 'node /path/to/pencil-sync/dist/index.js'
//
// It drives the real binaries, and runs on Linux and macOS. To time another
// kind of edit, add a row to the table in edits.go.
//
//	go run ./internal/bench real -repos DIR CASEFILE...
//
// times edits to projects of your own under watch; [caseFile] has the format.
//
//	go run ./internal/bench model -peer '...'
//
// counts the requests and bytes that an edit with no fast path sends to the model.
//
//	go run ./internal/bench picture
//
// counts the seeded defects that the image comparison catches, and times it against a screenshot.
//
//	go run ./internal/bench ink FILE
//
// prints the shape of each pen stroke in a file of JSON lines.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"

	"s2c/internal/bench/project"
)

type options struct {
	s2c, peer string
	files     string
	designMB  int
	runs      int
	only      string
	model     bool
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")

	command := measureSync
	args := os.Args[1:]
	if len(args) > 0 {
		switch args[0] {
		case "picture":
			command, args = measurePictures, args[1:]
		case "real":
			command, args = measureReal, args[1:]
		case "ink":
			command, args = measureInk, args[1:]
		}
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := command(ctx, args)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func measureSync(ctx context.Context, args []string) error {
	var opts options
	flag.StringVar(&opts.s2c, "s2c", "", "the s2c `binary` (default: build ./cmd/s2c)")
	flag.StringVar(&opts.peer, "peer", "", "the `command` that runs pencil-sync, split at spaces")
	flag.StringVar(&opts.files, "files", "200,10000", "source file `counts`, one project each")
	flag.IntVar(&opts.designMB, "design-mb", 5, "also measure the smallest project with a design of `N` megabytes")
	flag.IntVar(&opts.runs, "runs", 9, "timed runs of each measurement, after one to warm up")
	flag.StringVar(&opts.only, "only", "", "take only the measurements whose name contains `text`, or one of several as in a|b")
	if opts.model = len(args) > 0 && args[0] == "model"; opts.model {
		args = args[1:]
	}
	if err := flag.CommandLine.Parse(args); err != nil || flag.NArg() > 0 {
		return errors.New("usage: bench [real|model|picture|ink] [flags]; -h lists the flags")
	}
	return run(ctx, opts)
}

func run(ctx context.Context, opts options) error {
	if opts.runs < 1 {
		return errors.New("-runs must be at least 1")
	}
	sizes, err := opts.projectSizes()
	if err != nil {
		return err
	}
	chosen, err := measurementsNamed(opts.only)
	if err != nil {
		return err
	}
	return inSandbox(ctx, opts, func(box *sandbox, tools []tool) error {
		if opts.model {
			return countTraffic(ctx, box, tools, sizes, os.Stdout)
		}
		return compare(ctx, box, tools, sizes, chosen, opts.runs)
	})
}

// inSandbox calls measure with the tools and a temporary folder to run them in.
func inSandbox(ctx context.Context, opts options, measure func(*sandbox, []tool) error) (err error) {
	root, err := os.MkdirTemp("", "s2c-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(root)) }()
	box, err := newSandbox(ctx, root)
	if err != nil {
		return err
	}
	tools, err := findTools(ctx, opts, root)
	if err != nil {
		return err
	}
	return measure(box, tools)
}

func compare(ctx context.Context, box *sandbox, tools []tool, sizes []project.Size, chosen []measurement, runs int) error {
	results := results{}
	for _, size := range sizes {
		for _, tool := range tools {
			if tool.name == peerName && size.DesignBytes > 0 {
				continue // the large design's goals are all against our own times
			}
			t := &trial{box: box, tool: tool, size: size, runs: runs}
			if err := t.measure(ctx, chosen, results); err != nil {
				return fmt.Errorf("%s on %s: %w", tool.name, describe(size), err)
			}
		}
	}
	return table{results: results, sizes: sizes, measurements: chosen, hasPeer: len(tools) > 1}.print(os.Stdout)
}

// projectSizes lists the projects to measure, smallest first.
func (o options) projectSizes() ([]project.Size, error) {
	var sizes []project.Size
	for field := range strings.SplitSeq(o.files, ",") {
		files, err := strconv.Atoi(field)
		if err != nil {
			return nil, fmt.Errorf("-files takes counts such as 200,10000, not %q", o.files)
		}
		sizes = append(sizes, project.Size{Files: files})
	}
	slices.SortFunc(sizes, func(a, b project.Size) int { return a.Files - b.Files })
	if o.designMB > 0 && !o.model {
		sizes = append(sizes, project.Size{Files: sizes[0].Files, DesignBytes: o.designMB * megabyte})
	}
	return slices.Compact(sizes), nil
}
