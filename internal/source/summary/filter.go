package summary

import (
	"encoding/binary"
	"math/bits"
)

// filter is a Bloom filter whose size is a power of two, so that it can be built large
// and then folded in half until it fits the number of distinct words.
type filter []byte

const (
	smallestFilter = 8
	largestFilter  = 1 << 16
	// fullest is the share of set bits, in percent, at which one absent word in eight seems present.
	fullest = 50
)

func newFilter(textSize int) filter {
	return make(filter, min(largestFilter, max(smallestFilter, 1<<bits.Len(uint(textSize/8)))))
}

func (f filter) probes(word Word) (a, b, c uint64) {
	mixed := uint64(word^word>>32) * 0x9E3779B97F4A7C15
	mask := uint64(len(f))*8 - 1
	return mixed >> 44 & mask, mixed >> 25 & mask, mixed >> 6 & mask
}

func (f filter) add(word Word) {
	a, b, c := f.probes(word)
	f[a/8] |= 1 << (a % 8)
	f[b/8] |= 1 << (b % 8)
	f[c/8] |= 1 << (c % 8)
}

func (f filter) has(word Word) bool {
	a, b, c := f.probes(word)
	return f[a/8]>>(a%8)&(f[b/8]>>(b%8))&(f[c/8]>>(c%8))&1 != 0
}

func (f filter) folded() filter {
	for half := len(f) / 2; half >= smallestFilter; half /= 2 {
		set := 0
		for i := 0; i < half; i += 8 {
			set += bits.OnesCount64(binary.LittleEndian.Uint64(f[i:]) | binary.LittleEndian.Uint64(f[half+i:]))
		}
		if set*100 > half*8*fullest {
			break
		}
		for i := range half {
			f[i] |= f[half+i]
		}
		f = f[:half]
	}
	return f
}
