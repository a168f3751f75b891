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
}

func (o *Overlay) addressPath() string { return filepath.Join(o.own.Dir, handover.AddressFile) }

// announce writes the address by way of a temporary file, which only the user can read.
func (o *Overlay) announce() error {
	file, err := os.CreateTemp(o.own.Dir, handover.AddressFile+".*.tmp")
	if err != nil {
		return fmt.Errorf("serve the overlay: %w", err)
	}
	if err := errors.Join(json.MarshalWrite(file, o.address), file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return edit.Rename(file.Name(), o.addressPath())
}

// stayAnnounced takes the address back when the file is deleted, or a later watch has ended.
func (o *Overlay) stayAnnounced(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(refreshEvery):
			if !handover.IsWatched(o.root) {
				_ = o.announce() // it is tried again, once the folder is back
			}
		}
	}
}

// withdraw removes the address, unless a later watch has put its own there.
func (o *Overlay) withdraw() error {
	var announced address
	if text, err := os.ReadFile(o.addressPath()); err != nil || json.Unmarshal(text, &announced) != nil || announced != o.address {
		return nil
	}
	return os.Remove(o.addressPath())
}
