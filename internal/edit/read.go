package edit

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// LargestFile bounds every file that is read, and so a design.
	LargestFile = 512 << 20
	// LargestSource bounds a source or a file of settings. Larger ones are generated.
	LargestSource = 8 << 20
)

// SizeError is the limit, in bytes, that a file is over.
type SizeError int64

func (e SizeError) Error() string { return fmt.Sprintf("is larger than the limit of %d MB", e>>20) }

// ReadFile returns the bytes of a file, unless there are more than limit.
func ReadFile(path string, limit int64) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular(): // a pipe would block, and a device may never end
		return nil, &fs.PathError{Op: "read", Path: path, Err: errors.New("is not a plain file")}
	case info.Size() > limit:
		return nil, &fs.PathError{Op: "read", Path: path, Err: SizeError(limit)}
	}
	return os.ReadFile(path)
}

// holds reports whether a file has just these bytes, and takes no memory for a second copy of them.
func holds(path string, text []byte) bool {
	return whileBusy(func() error {
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			return cmp.Or(err, errDiffers)
		}
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }() // nothing was written
		for rest, buffer := text, make([]byte, min(len(text)+1, 128<<10)); ; {
			size, err := file.Read(buffer)
			switch {
			case !bytes.HasPrefix(rest, buffer[:size]):
				return errDiffers
			case err == io.EOF && size == len(rest):
				return nil
			case err != nil:
				return err
			}
			rest = rest[size:]
		}
	}) == nil
}

var errDiffers = errors.New("holds other bytes")

// ReadSettings returns the decoded text of a file that people write, and that is never spliced.
func ReadSettings(path string) ([]byte, error) {
	data, err := ReadFile(path, LargestSource)
	return Decode(data), err
}

// Decode returns UTF-8 with no BOM for UTF-8, or for UTF-16 as Windows saves it.
func Decode(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data) // bad bytes become U+FFFD
	return text
}
