package picture

import (
	"encoding/binary"
	"math/bits"
)

// The hot loops take eight levels at a time. A word holds every second one in lanes of 16 bits, which leaves room for their sums.
const (
	eachLane   = 0x0001_0001_0001_0001
	evenBytes  = 0xff * eachLane
	evenLanes  = 0x0000_ffff_0000_ffff
	wordPixels = 8
)

func word(pix []uint8, at int) uint64 { return binary.LittleEndian.Uint64(pix[at : at+wordPixels]) }

func pixel(row []uint8, at int) uint64 { return uint64(binary.LittleEndian.Uint32(row[at : at+4])) }

// means is [mean] for all the even bytes of four words at once.
func means(a, b, c, d uint64) uint64 {
	return (a&evenBytes + b&evenBytes + c&evenBytes + d&evenBytes + 2*eachLane) >> 2 & evenBytes
}

// squarePair leaves the sum of the squares of the even lanes in the upper half.
func squarePair(lanes uint64) uint64 {
	lanes &= evenLanes
	return lanes * bits.RotateLeft64(lanes, 32)
}
