package source

import "s2c/internal/source/render"

// Routed returns the pages whose route is known. Given files, it keeps to those that show one of them.
func (c *Code) Routed(files ...string) []render.Target { return c.index().Routed(files...) }
