package state

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"iter"
	"maps"
	"os"
	"slices"

	"s2c/internal/edit"
)

// A pack is an append-only file of blobs, found by hash:
//
//	pack    = id:16 segment*
//	segment = count:4 crc:4 (hash:16 size:4)*count blob*count
//
// Each segment lists its blobs up front, so the index loads in a few reads and needs no
// second file that a crash could leave out of step. A torn last segment is written over.
// The top bit of a size marks a blob that is stored as a revision of another.
const (
	idSize      = 16
	headerSize  = 8
	recordSize  = len(Hash{}) + 4
	revisionBit = 1 << 31
	// flushAt bounds the memory that a first scan holds.
	flushAt = 8 << 20
)

type extent struct{ offset, size int64 }

// entry is where a blob is stored. It is sound once this process has written or checked its bytes.
type entry struct {
	extent
	isRevision, isSound bool
}

type pack struct {
	path string
	file *os.File
	// id tells a pack that another process has rewritten from the one that index describes.
	id    [idSize]byte
	index map[Hash]entry
	// end is where the last whole segment that was indexed stops.
	end int64
	// atHand yields the blobs that are in memory, of which a new one may be a revision.
	atHand iter.Seq2[Hash, []byte]

	queued     map[Hash][]byte
	queuedSize int
	unsynced   bool
}

// open brings the index up to date. A pack that does not exist yet is empty.
func (p *pack) open() error {
	if p.file != nil {
		return nil
	}
	file, err := os.OpenFile(p.path, os.O_RDWR, 0)
	if errors.Is(err, fs.ErrNotExist) {
		p.index, p.end = map[Hash]entry{}, 0
		return nil
	}
	if err != nil {
		return err
	}
	p.file = file
	info, err := file.Stat()
	if err != nil {
		return err
	}
	var id [idSize]byte
	if _, err := file.ReadAt(id[:], 0); err != nil || id != p.id || p.end == 0 || info.Size() < p.end {
		p.id, p.index, p.end = id, map[Hash]entry{}, idSize
	}
	for p.readSegment(info.Size(), false) {
	}
	return nil
}

func (p *pack) readSegment(size int64, isSound bool) bool {
	var header [headerSize]byte
	if _, err := p.file.ReadAt(header[:], p.end); err != nil {
		return false
	}
	length := int64(binary.LittleEndian.Uint32(header[:])) * int64(recordSize)
	offset := p.end + headerSize + length
	if length == 0 || offset > size {
		return false
	}
	records := make([]byte, length)
	if _, err := p.file.ReadAt(records, p.end+headerSize); err != nil || crc32.ChecksumIEEE(records) != binary.LittleEndian.Uint32(header[4:]) {
		return false
	}
	entries := make([]entry, len(records)/recordSize)
	for i := range entries {
		field := int64(binary.LittleEndian.Uint32(records[(i+1)*recordSize-4:]))
		entries[i] = entry{extent{offset, field &^ revisionBit}, field&revisionBit != 0, isSound}
		offset += entries[i].size
	}
	if offset > size {
		return false
	}
	for i, at := range entries {
		p.index[Hash(records[i*recordSize:])] = at
	}
	p.end = offset
	return true
}

// close drops the blobs that were never flushed.
func (p *pack) close() error {
	p.queued, p.queuedSize = nil, 0
	if p.file == nil {
		return nil
	}
	file := p.file
	p.file = nil
	return file.Close()
}

func (p *pack) get(hash Hash) ([]byte, error) {
	if blob, ok := p.queued[hash]; ok {
		return blob, nil
	}
	if err := p.open(); err != nil {
		return nil, err
	}
	if at, ok := p.index[hash]; ok {
		if blob, ok := p.read(p.pieces(at)); ok && Sum(blob) == hash {
			at.isSound = true
			p.index[hash] = at
			return blob, nil
		}
		delete(p.index, hash) // so that it is stored anew
	}
	return nil, fmt.Errorf("%w: %s has lost a file", ErrCorrupt, p.path)
}

func (p *pack) queue(hash Hash, blob []byte) error {
	if err := p.open(); err != nil {
		return err
	}
	_, stored := p.index[hash]
	if _, queued := p.queued[hash]; !stored && !queued {
		if p.queued == nil {
			p.queued = map[Hash][]byte{}
		}
		p.queued[hash] = blob
		p.queuedSize += len(blob)
	}
	return nil
}

// flush appends the queued blobs as one segment.
func (p *pack) flush() error { return p.flushOnly(slices.Collect(maps.Keys(p.queued))) }

func (p *pack) flushOnly(hashes []Hash) error {
	var records []byte
	blobs := make([][]byte, 2, 2+len(hashes))
	for _, hash := range hashes {
		if blob, ok := p.queued[hash]; ok {
			p.queuedSize -= len(blob)
			delete(p.queued, hash)
			size := uint32(len(blob))
			if revision := p.revise(blob); revision != nil {
				blob, size = revision, uint32(len(revision))|revisionBit
			}
			records, blobs = binary.LittleEndian.AppendUint32(append(records, hash[:]...), size), append(blobs, blob)
		}
	}
	if len(records) == 0 {
		return nil
	}
	if p.file == nil {
		if err := p.create(); err != nil {
			return err
		}
	}
	blobs[0] = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(nil, uint32(len(records)/recordSize)), crc32.ChecksumIEEE(records))
	blobs[1] = records
	if err := p.file.Truncate(p.end); err != nil {
		return err
	}
	segment, size := bufio.NewWriterSize(io.NewOffsetWriter(p.file, p.end), 256<<10), 0
	for _, blob := range blobs {
		_, _ = segment.Write(blob) // Flush returns the error
		size += len(blob)
	}
	if err := segment.Flush(); err != nil {
		return err
	}
	p.unsynced = true
	p.readSegment(p.end+int64(size), true)
	return nil
}

func (p *pack) create() (err error) {
	if p.file, err = os.OpenFile(p.path, os.O_RDWR|os.O_CREATE|os.O_TRUNC, 0o600); err != nil {
		return err
	}
	_, _ = rand.Read(p.id[:]) // never fails
	p.index, p.end = map[Hash]entry{}, idSize
	_, err = p.file.Write(p.id[:])
	return err
}

// sync makes what has been flushed durable.
func (p *pack) sync() error {
	if !p.unsynced {
		return nil
	}
	if err := p.open(); err != nil || p.file == nil {
		return err
	}
	p.unsynced = false
	return p.file.Sync()
}

// compact rewrites the pack with only the live blobs.
func (p *pack) compact(live map[Hash]bool) error {
	lastLarge := map[Hash][]byte{}
	next := &pack{path: p.path + ".next", atHand: maps.All(lastLarge)}
	err := errors.Join(next.create(), p.open())
	oldestFirst := func(a, b Hash) int { return cmp.Compare(p.index[a].offset, p.index[b].offset) }
	for _, hash := range slices.SortedFunc(maps.Keys(live), oldestFirst) {
		blob, lost := p.get(hash)
		if lost != nil || err != nil {
			continue
		}
		isLarge := len(blob) >= smallestRevised
		if err = next.queue(hash, blob); err == nil && (isLarge || next.queuedSize > flushAt) {
			err = next.flush()
		}
		if isLarge {
			clear(lastLarge)
			lastLarge[hash] = blob
		}
	}
	if err = errors.Join(err, next.flush(), next.sync(), next.close(), p.close()); err != nil {
		return errors.Join(err, os.Remove(next.path))
	}
	return edit.Rename(next.path, p.path)
}
