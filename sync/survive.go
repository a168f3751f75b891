package sync

import (
	"errors"

	"s2c/internal/fault"
	"s2c/internal/source"
)

// surviving runs a step of the engine. If it panics, that is its error: the state is read again as
// after a crash, what was half worked out is dropped, and the next pass looks at the same saves.
func (e *Engine) surviving(saves []string, step func() error) error {
	err := fault.Guard(step)
	if _, panicked := errors.AsType[*fault.Error](err); panicked {
		e.store.Forget()
		for _, m := range e.mappings {
			m.lastDesign, m.lastTokens, m.cache = nil, nil, source.Cache{}
			clear(m.linkings)
			for _, path := range saves {
				m.unsettled[path] = true
			}
		}
	}
	return err
}
