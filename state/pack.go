package state

import (
	"bufio"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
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
const (
	idSize     = 16
	headerSize = 8
	recordSize = len(Hash{}) + 4
	// flushAt bounds the memory that a first scan holds.
	flushAt = 8 << 20
)

type extent struct{ offset, size int64 }

type pack struct {
	path string
	file *os.File
	// id tells a pack that another process has rewritten from the one that index describes.
	id    [idSize]byte
	index map[Hash]extent
	// end is where the last whole segment that was indexed stops.
	end int64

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
		p.index, p.end = map[Hash]extent{}, 0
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
		p.id, p.index, p.end = id, map[Hash]extent{}, idSize
	}
	for p.readSegment(info.Size()) {
	}
	return nil
}

func (p *pack) readSegment(size int64) bool {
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
	extents := make([]extent, len(records)/recordSize)
	for i := range extents {
		extents[i] = extent{offset, int64(binary.LittleEndian.Uint32(records[(i+1)*recordSize-4:]))}
		offset += extents[i].size
	}
	if offset > size {
		return false
	}
	for i, at := range extents {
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
		blob := make([]byte, at.size)
		if _, err := p.file.ReadAt(blob, at.offset); err == nil && Sum(blob) == hash {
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
			records, blobs = binary.LittleEndian.AppendUint32(append(records, hash[:]...), uint32(len(blob))), append(blobs, blob)
			p.queuedSize -= len(blob)
			delete(p.queued, hash)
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
	p.readSegment(p.end + int64(size))
	return nil
}

func (p *pack) create() (err error) {
	if p.file, err = os.OpenFile(p.path, os.O_RDWR|os.O_CREATE|os.O_TRUNC, 0o600); err != nil {
		return err
	}
	_, _ = rand.Read(p.id[:]) // never fails
	p.index, p.end = map[Hash]extent{}, idSize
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
	next := &pack{path: p.path + ".next"}
	err := next.create()
	for hash := range live {
		if blob, lost := p.get(hash); lost == nil && err == nil {
			if err = next.queue(hash, blob); err == nil && next.queuedSize > flushAt {
				err = next.flush()
			}
		}
	}
	if err = errors.Join(err, next.flush(), next.sync(), next.close(), p.close()); err != nil {
		return errors.Join(err, os.Remove(next.path))
	}
	return edit.Rename(next.path, p.path)
}
