package source

import (
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"s2c/internal/fault"
	"s2c/internal/source/pages"
	"s2c/internal/source/render"
)

// Renew does the work of [Code.Again] for some views on every core, so that it is in the cache when they are asked for.
func (c *Code) Renew(views []*render.View) {
	orders := make([]order, len(views))
	for i, view := range views {
		orders[i] = c.orderAgain(view)
	}
	c.fulfilAll(orders)
}

// fulfilAll makes the views that are not in the cache. Its workers share only what is behind a lock: the files and the cache.
func (c *Code) fulfilAll(orders []order) {
	// One worker makes all the views of a target, as they share a rendering.
	due, seen := map[string][]order{}, map[viewKey]bool{}
	for _, o := range orders {
		if !seen[o.key] && c.cache.find(o.key, c) == nil {
			due[o.key.target], seen[o.key] = append(due[o.key.target], o), true
		}
	}
	batches := make(chan []order, len(due))
	for _, batch := range due {
		batches <- batch
	}
	close(batches)
	var workers errgroup.Group
	for i := range min(len(due), runtime.GOMAXPROCS(0)) {
		project := c.projectOf(i)
		workers.Go(func() (err error) {
			defer fault.Catch(&err)
			for batch := range batches {
				for _, o := range batch {
					c.fulfil(o, project)
				}
			}
			return nil
		})
	}
	if err := workers.Wait(); err != nil {
		panic(err) // where the caller can catch it
	}
}

// projectOf returns the project that a worker renders with. Workers are asked for in order.
func (c *Code) projectOf(worker int) *render.Project {
	if worker == 0 {
		return c.Project
	}
	if worker > len(c.helpers) {
		helper := render.New(c.files, &c.cache.parsed)
		helper.SharePaths(c.index().Paths)
		c.helpers = append(c.helpers, helper)
	}
	return c.helpers[worker-1]
}

type lockedFiles struct {
	pages.Files
	mutex sync.Mutex
}

func (f *lockedFiles) Read(path string) ([]byte, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.Files.Read(path)
}
