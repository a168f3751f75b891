package page

import (
	"encoding/hex"

	"s2c/internal/edit"
	"s2c/state"
)

// Version returns the [Stamp.Version] of a file's bytes, which a BOM and the kind of line end do not affect.
func Version(text []byte) string {
	sum := state.Sum([]byte(edit.Plain(text)))
	return hex.EncodeToString(sum[:4])
}
