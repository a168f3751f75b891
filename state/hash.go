package state

import (
	"encoding/hex"
	"fmt"

	"github.com/zeebo/blake3"
)

// Hash names a file's bytes: the first half of their BLAKE3 sum. The zero Hash is no file.
type Hash [16]byte

// Sum returns the hash of text.
func Sum(text []byte) Hash {
	sum := blake3.Sum256(text)
	return Hash(sum[:len(Hash{})])
}

// MarshalText spells the hash in hex.
func (h Hash) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, h[:]), nil }

// UnmarshalText reads what MarshalText wrote.
func (h *Hash) UnmarshalText(text []byte) error {
	if len(text) != hex.EncodedLen(len(h)) {
		return fmt.Errorf("%q is not a hash", text)
	}
	_, err := hex.Decode(h[:], text)
	return err
}
