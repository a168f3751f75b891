package state

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
)

// A save changes a few bytes of a design that may have many megabytes. So a large blob that is much like
// an earlier one is stored as the stretches of the pack that it is made of, and the bytes that are new:
//
//	revision = count:4 (offset:8 size:4)*count bytes
//
// An offset of 0 stands for those bytes. No revision names another, so reading one costs the same however many came before.
const (
	smallestRevised = 64 << 10
	pieceSize       = 12
	mostPieces      = 512
)

// middle is what a version of a file has between the bytes that it keeps at the head and the tail.
type middle struct {
	Head int    `json:"head"`
	Text []byte `json:"text"`
	Tail int    `json:"tail"`
}

func middleOf(before, after []byte) middle {
	head, tail, shorter := 0, 0, min(len(before), len(after))
	const block = 4096
	for _, step := range []int{block, 1} {
		for head+tail+step <= shorter && bytes.Equal(before[head:][:step], after[head:][:step]) {
			head += step
		}
		for head+tail+step <= shorter && bytes.Equal(before[len(before)-tail-step:][:step], after[len(after)-tail-step:][:step]) {
			tail += step
		}
	}
	return middle{head, after[head : len(after)-tail], tail}
}

// revise returns a blob as a revision, or nil if it is better stored whole.
func (p *pack) revise(blob []byte) (revision []byte) {
	if len(blob) < smallestRevised {
		return nil
	}
	limit := len(blob) / 2
	for _, earlier := range p.likeliestBases(blob) {
		m, pieces := middleOf(earlier.text, blob), p.pieces(earlier.entry)
		if len(m.Text) >= limit || pieces == nil || len(pieces) >= mostPieces {
			continue
		}
		size := int64(len(earlier.text))
		pieces = slices.Concat(within(pieces, 0, int64(m.Head)), []extent{{0, int64(len(m.Text))}}, within(pieces, size-int64(m.Tail), size))
		revision = binary.LittleEndian.AppendUint32(nil, uint32(len(pieces)))
		for _, piece := range pieces {
			revision = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint64(revision, uint64(piece.offset)), uint32(piece.size))
		}
		if revision, limit = append(revision, m.Text...), len(m.Text); limit < smallestRevised/16 {
			break
		}
	}
	return revision
}

type storedBlob struct {
	entry
	text []byte
}

// likeliestBases returns the latest few sound blobs at hand that are of about a new one's size.
func (p *pack) likeliestBases(blob []byte) (bases []storedBlob) {
	const most = 8
	for hash, text := range p.atHand {
		if at := p.index[hash]; at.isSound && len(text) >= len(blob)/2 && len(text) <= 2*len(blob) {
			bases = append(bases, storedBlob{at, text})
		}
	}
	slices.SortFunc(bases, func(a, b storedBlob) int { return cmp.Compare(b.offset, a.offset) })
	return bases[:min(len(bases), most)]
}

// within returns the pieces that hold a blob's bytes from start to end.
func within(pieces []extent, start, end int64) (part []extent) {
	for _, piece := range pieces {
		if from, to := max(start, 0), min(end, piece.size); from < to {
			part = append(part, extent{piece.offset + from, to - from})
		}
		start, end = start-piece.size, end-piece.size
	}
	return part
}

// pieces returns where the pack has a blob's bytes, or nil if that cannot be read.
func (p *pack) pieces(at entry) (pieces []extent) {
	if !at.isRevision {
		return []extent{at.extent}
	}
	const countSize = 4
	list := make([]byte, min(at.size, countSize+(mostPieces+2)*pieceSize))
	if _, err := p.file.ReadAt(list, at.offset); err != nil || len(list) < countSize {
		return nil
	}
	length := countSize + pieceSize*int64(binary.LittleEndian.Uint32(list))
	if length > int64(len(list)) {
		return nil
	}
	for record := range slices.Chunk(list[countSize:length], pieceSize) {
		piece := extent{int64(binary.LittleEndian.Uint64(record)), int64(binary.LittleEndian.Uint32(record[8:]))}
		if piece.offset == 0 {
			piece.offset = at.offset + length
		}
		pieces = append(pieces, piece)
	}
	return pieces
}

// read returns the bytes of some pieces, which are yet to be checked.
func (p *pack) read(pieces []extent) (blob []byte, ok bool) {
	var size int64
	for _, piece := range pieces {
		size += piece.size
	}
	if pieces == nil || size > p.end {
		return nil, false
	}
	blob = make([]byte, 0, size)
	for _, piece := range pieces {
		if _, err := p.file.ReadAt(blob[len(blob):][:piece.size], piece.offset); err != nil {
			return nil, false
		}
		blob = blob[:len(blob)+int(piece.size)]
	}
	return blob, true
}
