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
	// One worker makes all the views of a target, as they share a rendering.
	due, seen := map[string][]order{}, map[viewKey]bool{}
	for _, view := range views {
		if o := c.orderAgain(view); !seen[o.key] && c.cache.find(o.key, c) == nil {
			due[o.key.target], seen[o.key] = append(due[o.key.target], o), true
		}
	}
	batches := make(chan []order, len(due))
	for _, orders := range due {
		batches <- orders
	}
	close(batches)
	// Workers share only what is behind a lock: the files, the parses, the styles and the views.
	files := &lockedFiles{Files: c.files}
	var workers errgroup.Group
	for range min(len(due), runtime.GOMAXPROCS(0)) {
		project := render.New(files, &c.cache.parsed)
		project.SharePaths(c.index().Paths)
		workers.Go(func() (err error) {
			defer fault.Catch(&err)
			for orders := range batches {
				for _, o := range orders {
					c.fulfil(o, project, files.Read)
				}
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
