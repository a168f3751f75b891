package state

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Version is the format that this program writes. In format 1 the pack had no revisions.
const Version = 2

// signature opens every state file, and tells ours from another tool's.
const signature = `{"format":"s2c-state",`

// ErrCorrupt means that stored state does not hold what was written.
var ErrCorrupt = errors.New("the sync state is damaged")

type envelope struct {
	Format  string         `json:"format"`
	Version int            `json:"version"`
	Sum     Hash           `json:"sum"`
	State   jsontext.Value `json:"state"`
}

// Lenient lets JSON be written of file names, which need not be UTF-8.
func Lenient() json.Options { return jsontext.AllowInvalidUTF8(true) }

func encode(state *State) ([]byte, error) {
	body, err := json.Marshal(state, json.Deterministic(true), Lenient())
	if err != nil {
		return nil, err
	}
	return json.Marshal(envelope{"s2c-state", Version, Sum(body), body})
}

func decode(text []byte) (*State, error) {
	var head envelope
	if !bytes.HasPrefix(text, []byte(signature)) || json.Unmarshal(text, &head) != nil {
		return nil, ErrCorrupt
	}
	if head.Version > Version {
		return nil, fmt.Errorf("it has format %d, and this s2c reads up to %d; upgrade s2c", head.Version, Version)
	}
	var state State
	if Sum(head.State) != head.Sum || json.Unmarshal(head.State, &state) != nil {
		return nil, ErrCorrupt
	}
	return &state, nil
}
