package watch

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"testing"

	"s2c/internal/fileset"
)

// A mirror is the stamps that a receiver knows of from batches alone.
type mirror map[string]fileset.Stamp

func (p *project) walk() mirror {
	files, err := fileset.New(p.path("src"), []string{"**/*.tsx"}).Walk()
	p.must(err)
	m := mirror{}
	for _, file := range files {
		m[file.Path] = file.Stamp
	}
	return m
}

func (p *project) receive(m mirror) mirror {
	batch := p.await(func(b Batch) bool { return !b.isEmpty() })
	if batch.Rescan {
		return p.walk()
	}
	for _, file := range batch.Paths {
		if stamp, err := fileset.Stat(file); err == nil {
			m[file] = stamp
		} else {
			delete(m, file)
		}
	}
	return m
}

func TestReceiverKeepsUpWithRandomChanges(t *testing.T) {
	p := newProject(t, "src/a.tsx").start(Options{})
	random := rand.New(rand.NewPCG(1, 2))
	folder := func() string {
		return fmt.Sprintf("src/%d/%d/%d", random.IntN(3), random.IntN(3), random.IntN(3))[:5+2*random.IntN(3)]
	}
	known := p.walk()
	for round := range 60 {
		for range 1 + random.IntN(6) {
			switch from := folder(); random.IntN(5) {
			case 0:
				p.remove(from)
			case 1:
				if to := fmt.Sprintf("%s/%d", path.Dir(from), random.IntN(3)); to != from && isFolder(p.path(from)) {
					p.remove(to)
					p.rename(from, to)
				}
			default:
				p.writeText(from+"/a.tsx", fmt.Sprintf("%*d", round, round))
			}
		}
		for want := p.walk(); !maps.Equal(known, want); {
			known = p.receive(known)
		}
	}
}
