package queue

import (
	"context"
	"errors"
	"fmt"

	"s2c/lock"
)

// A seat tells the watches of one project apart. It is a numbered lock, so a watch that dies leaves it to the next.

// TakeSeat returns the first that is free, counting from 1.
func (f *Folder) TakeSeat() (seat int, held *lock.Lock, err error) {
	for seat = 1; ; seat++ {
		if held, err = f.trySeat(seat); !errors.Is(err, context.Canceled) {
			return seat, held, err
		}
	}
}

// IsTaken reports whether a watch has a seat.
func (f *Folder) IsTaken(seat int) bool {
	held, err := f.trySeat(seat)
	if err == nil {
		err = held.Release()
	}
	return errors.Is(err, context.Canceled)
}

func (f *Folder) trySeat(seat int) (*lock.Lock, error) {
	impatient, cancel := context.WithCancel(context.Background())
	defer cancel()
	return lock.Await(impatient, f.path(fmt.Sprintf("watch-%d.lock", seat)), cancel)
}
