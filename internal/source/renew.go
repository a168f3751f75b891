package source

import (
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"s2c/internal/fault"
	"s2c/internal/source/render"
)

// Renew does the work of [Code.Again] for some views on every core, so that it is in the cache when they are asked for.
func (c *Code) Renew(views []*render.View) {
	due, seen := map[viewKey]order{}, map[*render.View]bool{}
	for _, view := range views {
		if seen[view] {
			continue
		}
		seen[view] = true
		if o := c.orderFor(c.index().Locate(view.Target), viewportOf(view)); c.cache.find(o.key, c.files.Read) == nil {
			due[o.key] = o
		}
	}
	orders := make(chan order, len(due))
	for _, o := range due {
		orders <- o
	}
	close(orders)
	// Workers share only what is behind a lock: the files, the parses, the styles, and here the views.
	files := &lockedFiles{Files: c.files}
	var keeping sync.Mutex
	var workers errgroup.Group
	for range min(len(due), runtime.GOMAXPROCS(0)) {
		project := render.New(files, &c.cache.parsed)
		project.SharePaths(c.index().Paths)
		workers.Go(func() (err error) {
			defer fault.Catch(&err)
			for o := range orders {
				made := c.fulfil(o, project, files.Read)
				keeping.Lock()
				c.cache.keep(made)
				keeping.Unlock()
			}
			return nil
		})
	}
	if err := workers.Wait(); err != nil {
		panic(err) // where the caller can catch it
	}
}

type lockedFiles struct {
	render.Files
	mutex sync.Mutex
}

func (f *lockedFiles) Read(path string) ([]byte, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.Files.Read(path)
}
