package state

import (
	"encoding/binary"
	"iter"
	"maps"
	"slices"
	"time"

	"s2c/internal/fileset"
)

// File is a file as it was last seen.
type File struct {
	Hash Hash `json:"hash"`
	// Stamp is zero unless it can be trusted: see [Trusted].
	Stamp fileset.Stamp `json:"stamp,omitzero"`
	// Summary is what the source index keeps of the file.
	Summary []byte `json:"summary,omitempty"`
}

// racyWindow is longer than the coarsest clock that file systems have.
const racyWindow = 3 * time.Second

// Trusted returns a stamp that was taken at a time, or zero if the file was then so
// young that another write might leave the stamp as it is.
func Trusted(stamp fileset.Stamp, taken time.Time) fileset.Stamp {
	if stamp.ModTime == 0 || max(stamp.ModTime, stamp.ChangeTime) > taken.Add(-racyWindow).UnixNano() {
		return fileset.Stamp{}
	}
	return stamp
}

// Files is the files of a base by path. A save must not cost more in a larger project, so
// they are a list in the pack, which is seldom rewritten, and the few changes made since.
type Files struct {
	List Hash `json:"list,omitzero"`
	// Recent overrides the list. A zero File marks a removal.
	Recent map[string]File `json:"recent,omitempty"`

	listed map[string]File
}

// mostRecent is how many changes are kept beside a list before it is rewritten.
const mostRecent = 128

// Get returns a file; its Hash is zero if there is none.
func (f *Files) Get(path string) File {
	if file, ok := f.Recent[path]; ok {
		return file
	}
	return f.listed[path]
}

// Set records a file, or with a zero File its removal.
func (f *Files) Set(path string, file File) {
	if f.Recent == nil {
		f.Recent = map[string]File{}
	}
	f.Recent[path] = file
}

// All yields every file, in no order.
func (f *Files) All() iter.Seq2[string, File] {
	return func(yield func(string, File) bool) {
		for path, file := range f.listed {
			if _, overridden := f.Recent[path]; !overridden && !yield(path, file) {
				return
			}
		}
		for path, file := range f.Recent {
			if file.Exists() && !yield(path, file) {
				return
			}
		}
	}
}

// Sum stands for the bytes of the files that count. Files with the same Sum have the same bytes; the reverse need not hold.
func (f *Files) Sum(counts func(path string) bool) Hash {
	text := f.List[:len(f.List):len(f.List)]
	for _, path := range slices.Sorted(maps.Keys(f.Recent)) {
		if hash := f.Recent[path].Hash; hash != f.listed[path].Hash && counts(path) {
			text = append(append(append(text, path...), 0), hash[:]...)
		}
	}
	return Sum(text)
}

// Exists reports whether there is such a file.
func (f File) Exists() bool { return f.Hash != Hash{} }

// Clone returns a copy that can be changed on its own.
func (f *Files) Clone() Files { return Files{f.List, maps.Clone(f.Recent), f.listed} }

// fold moves the recent changes into a new list, and returns it encoded.
func (f *Files) fold() (list []byte) {
	f.listed, f.Recent = maps.Collect(f.All()), nil
	list = binary.AppendUvarint(nil, uint64(len(f.listed)))
	for path, file := range f.listed {
		list = append(binary.AppendUvarint(list, uint64(len(path))), path...)
		list = append(binary.AppendUvarint(list, uint64(len(file.Summary))), file.Summary...)
		list = append(list, file.Hash[:]...)
		for _, field := range []uint64{uint64(file.Stamp.Size), uint64(file.Stamp.ModTime), uint64(file.Stamp.ChangeTime), file.Stamp.Inode} {
			list = binary.LittleEndian.AppendUint64(list, field)
		}
	}
	f.List = Sum(list)
	return list
}

// decodeList reads what fold wrote. The pack has checked its hash.
func decodeList(list []byte) map[string]File {
	take := func(size uint64) []byte {
		part := list[:size:size]
		list = list[size:]
		return part
	}
	size := func() uint64 {
		value, width := binary.Uvarint(list)
		list = list[width:]
		return value
	}
	field := func() int64 { return int64(binary.LittleEndian.Uint64(take(8))) }
	count := size()
	files := make(map[string]File, count)
	for range count {
		path := string(take(size()))
		summary := take(size())
		if len(summary) == 0 {
			summary = nil // as it was: a design has none, and must not pass for a source
		}
		files[path] = File{
			Summary: summary, Hash: Hash(take(uint64(len(Hash{})))),
			Stamp: fileset.Stamp{Size: field(), ModTime: field(), ChangeTime: field(), Inode: uint64(field())},
		}
	}
	return files
}
