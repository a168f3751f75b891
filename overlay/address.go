package overlay

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/go-json-experiment/json"

	"s2c/internal/edit"
	"s2c/overlay/handover"
)

// address is what [handover.AddressFile] holds, for a dev server's plugin to read.
type address struct {
	Origin string `json:"origin"`
	Token  string `json:"token"`
	PID    int    `json:"pid"`
	// CodeDirs let the plugin choose among the watches of a project.
	CodeDirs []string `json:"codeDirs"`
}

// addressPaths are the file of this watch's seat, and the one that names the latest watch.
func (o *Overlay) addressPaths() []string {
	return []string{filepath.Join(o.own.Dir, fmt.Sprintf("overlay-%d.json", o.seat)), filepath.Join(o.own.Dir, handover.AddressFile)}
}

// announce writes the address by way of temporary files, which only the user can read.
func (o *Overlay) announce() error {
	announced := o.address
	announced.CodeDirs = o.setup.Load().codeDirs
	for _, path := range o.addressPaths() {
		file, err := os.CreateTemp(o.own.Dir, handover.AddressFile+".*.tmp")
		if err != nil {
			return fmt.Errorf("serve the overlay: %w", err)
		}
		if err := errors.Join(json.MarshalWrite(file, announced), file.Close()); err != nil {
			return errors.Join(err, os.Remove(file.Name()))
		}
		if err := edit.Rename(file.Name(), path); err != nil {
			return err
		}
	}
	return nil
}

// standBy takes over from a watch that has ended: its items, and the address, which may also have been deleted.
func (o *Overlay) standBy(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(refreshEvery):
			if o.deferring.Swap(false) {
				o.Arrived()
			}
			if !handover.IsWatched(o.root) {
				_ = o.announce() // it is tried again, once the folder is back
			}
		}
	}
}

// withdraw removes the address, except where a later watch has put its own.
func (o *Overlay) withdraw() (err error) {
	for _, path := range o.addressPaths() {
		var announced address
		if text, unread := os.ReadFile(path); unread == nil && json.Unmarshal(text, &announced) == nil && announced.Token == o.address.Token {
			err = errors.Join(err, os.Remove(path))
		}
	}
	return err
}
