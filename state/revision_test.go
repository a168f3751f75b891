package state

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
)

func TestRevisionsReadBackAndTakeLittleRoom(t *testing.T) {
	const size, saves = 2 * smallestRevised, 2 * mostPieces / 3
	root, random := t.TempDir(), rand.NewChaCha8([32]byte{})
	noise := func(size int) []byte {
		text := make([]byte, size)
		_, _ = random.Read(text)
		return text
	}
	versions, s := [][]byte{noise(size)}, openStore(t, root)
	for i := range saves {
		last, pick := versions[i], rand.New(random).IntN
		at := []int{0, len(last), pick(len(last)), pick(len(last)), pick(len(last)), pick(len(last))}[i%6]
		versions = append(versions, slices.Concat(last[:at], noise(pick(20)), last[min(len(last), at+pick(20)):]))
	}
	for i, version := range versions {
		if i%100 == 1 { // another process reads the base, and goes on from it
			s = openStore(t, root)
			_, err := s.Blob(Sum(versions[i-1]))
			must(t, err)
		}
		_, err := s.Load()
		must(t, errors.Join(err, s.Put(Sum(version), version), s.pack.flush()))
	}
	expect := func(versions [][]byte, room int) {
		t.Helper()
		s = openStore(t, root)
		for i, version := range versions {
			if blob, err := s.Blob(Sum(version)); !slices.Equal(blob, version) {
				t.Fatalf("version %d: %v", i, err)
			}
		}
		if int(s.pack.end) > room {
			t.Errorf("%d versions take %d bytes", len(versions), s.pack.end)
		}
	}
	expect(versions, saves*size/10)

	live := map[Hash]bool{}
	for _, version := range versions[saves-9:] {
		live[Sum(version)] = true
	}
	must(t, s.pack.compact(live))
	expect(versions[saves-9:], 2*size)
}

func TestADamagedBlobIsNeitherBelievedNorBuiltOn(t *testing.T) {
	first := make([]byte, smallestRevised)
	second, third := append(slices.Clone(first), 2), append(slices.Clone(first), 3)
	root := t.TempDir()
	s := openStore(t, root)
	must(t, errors.Join(s.Put(Sum(first), first), s.Save(), s.Put(Sum(second), second), s.Save()))
	whole, err := os.ReadFile(s.pack.path)
	must(t, err)
	revision := s.pack.index[Sum(second)]
	// The format: the first blob, which follows the id and its segment's list, and then one new byte.
	if got := fmt.Sprintf("%x", whole[revision.offset:]); got != "02000000"+"2c0000000000000000000100"+"000000000000000001000000"+"02" {
		t.Errorf("the revision is stored as %s", got)
	}
	offsets := []int64{revision.offset - smallestRevised/2}
	for at := range revision.size {
		offsets = append(offsets, revision.offset+at)
	}
	for _, at := range offsets {
		damaged := slices.Clone(whole)
		damaged[at] ^= 0x81
		must(t, os.WriteFile(s.pack.path, damaged, 0o600))
		if blob, err := openStore(t, root).Blob(Sum(second)); !errors.Is(err, ErrCorrupt) && !slices.Equal(blob, second) {
			t.Fatalf("with byte %d flipped: %v", at, err)
		}
		s = openStore(t, root)
		must(t, errors.Join(s.Put(Sum(second), second), s.Put(Sum(third), third), s.pack.flush()))
		if _, err := openStore(t, root).Blob(Sum(third)); err != nil {
			t.Fatalf("with byte %d flipped, the next version is lost too: %v", at, err)
		}
	}
}
