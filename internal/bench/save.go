package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/fsnotify/fsnotify"
)

// A save is one step of an edit, prepared so that no work on it falls inside the timing.
type save struct {
	edit             edit
	number           int
	saved, receiving string
	content          []byte
}

// prepareSave refuses a save that could appear to land without the tool doing anything.
func prepareSave(dir string, e edit, number int) (save, error) {
	saved, receiving := e.files()
	s := save{edit: e, number: number, saved: filepath.Join(dir, saved), receiving: filepath.Join(dir, receiving)}
	before, err := os.ReadFile(s.saved)
	if err != nil {
		return save{}, err
	}
	s.content = e.save(before, number)
	if bytes.Equal(s.content, before) {
		return save{}, fmt.Errorf("save %d changes nothing in %s", number, saved)
	}
	if e.isCodemod { // these go to and fro, and a save of earlier bytes is an undo, which takes less
		s.content = append(s.content, '\n')
	}
	landed, err := s.hasLanded()
	if landed {
		return save{}, fmt.Errorf("%s shows save %d before it is made", receiving, number)
	}
	return s, err
}

// write saves as editors do: to a temporary file that is then renamed.
func (s save) write() error {
	temporary := s.saved + ".tmp"
	if err := os.WriteFile(temporary, s.content, 0o644); err != nil {
		return err
	}
	return os.Rename(temporary, s.saved)
}

func (s save) hasLanded() (bool, error) {
	content, err := os.ReadFile(s.receiving)
	return err == nil && s.edit.landed(content, s.number), err
}

func (s save) ensureLanded() error {
	landed, err := s.hasLanded()
	if err == nil && !landed {
		return s.lost()
	}
	return err
}

// awaitLanding needs notifier to be watching the receiving file's folder already.
func (s save) awaitLanding(ctx context.Context, notifier *fsnotify.Watcher) error {
	for {
		select {
		case event := <-notifier.Events:
			if event.Name != s.receiving || !event.Has(fsnotify.Create|fsnotify.Write) {
				continue
			}
			if landed, err := s.hasLanded(); landed || err != nil {
				return err
			}
		case err := <-notifier.Errors:
			return err
		case <-ctx.Done():
			return fmt.Errorf("%w: %w", s.lost(), context.Cause(ctx))
		}
	}
}

func (s save) lost() error {
	return fmt.Errorf("save %d did not reach %s", s.number, filepath.Base(s.receiving))
}
