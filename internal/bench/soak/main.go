//go:build linux

// Command soak puts a real `s2c watch` through random saves on both sides, requests from the overlay,
// formatters, branch switches and kill -9, and fails on a lost or wrong edit, a torn file, a loop or growth.
//
//	go build ./cmd/s2c && go run ./internal/bench/soak -s2c ./s2c
//
// The seed fixes the dice; how the saves fall among the watch's steps is up to the machine.
// ledger.go is the oracle, and editor.go says which races are left out, and why.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"time"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("soak: ")
	p := plan{progress: log.Printf}
	flag.StringVar(&p.s2c, "s2c", "s2c", "the binary's `path`")
	flag.Uint64Var(&p.seed, "seed", 1, "the seed")
	flag.IntVar(&p.rounds, "rounds", 50, "how often to let the watch come to rest, and check it")
	flag.IntVar(&p.saves, "saves", 200, "edits saved in each round")
	flag.IntVar(&p.kills, "kills", 200, "kills, all in the first half of the rounds")
	flag.DurationVar(&p.limit, "limit", time.Hour, "start no more rounds after this long")
	flag.Parse()
	if err := soakInTemp(p); err != nil {
		log.Fatal(err)
	}
}

func soakInTemp(p plan) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if p.s2c, err = filepath.Abs(p.s2c); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "s2c-soak-")
	if err != nil {
		return err
	}
	counts, err := p.run(ctx, dir)
	if fmt.Print(counts); err != nil {
		return fmt.Errorf("%w\nthe project and its log are in %s", err, dir)
	}
	return os.RemoveAll(dir)
}
