package styling

import (
	"s2c/internal/element"
	"s2c/internal/source/render"
)

// Exceptions returns the ways to change a property of one tag alone.
func (s *Styler) Exceptions(*render.View, *element.Element, element.Property, element.Value, element.Value) []Edit {
	return nil
}
