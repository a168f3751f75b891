package retouch

import "s2c/internal/element"

func (t *task) offset() error {
	return element.Refuse("no fast path writes an offset; make the change in the code")
}
