// A junction is to count as a link, as it does for Node. npm's workspaces and pnpm's packages are
// junctions, and by default filepath.EvalSymlinks fails on any path that leads through one.
//go:debug winsymlink=0

package main
