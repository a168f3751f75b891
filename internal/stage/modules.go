package stage

// One link to the user's node_modules would let tools write their caches there. So the
// copy gets a folder of its own, with a link to each package. Turbopack refuses links
// that leave its root, so where a package depends on Next the packages are really copied. So they
// are for a command that may write into one, as `prisma generate` does.
// Hard links would be quicker, but a write to one is a write to the user's file.

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"s2c/internal/edit"
)

const (
	modulesName     = "node_modules"
	maxModulesBytes = 3 << 30
)

// hiddenModules are the only names with a dot in node_modules that are not taken for caches.
var hiddenModules = []string{".bin", ".pnpm", ".bun", ".deno", ".store", ".prisma", ".modules.yaml", ".yarn-state.yml"}

func isCache(name string) bool {
	return strings.HasPrefix(name, ".") && !slices.Contains(hiddenModules, name)
}

// modules is a stand-in for one node_modules. It is kept aside, and moved to its place for a command.
type modules struct{ aside, place string }

func (m modules) lend() error { return edit.Rename(m.aside, m.place) }

// takeBack drops the caches that the command made, as they would be stale in the next.
func (m modules) takeBack() error {
	if err := edit.Rename(m.place, m.aside); err != nil {
		return err
	}
	entries, err := os.ReadDir(m.aside)
	for _, entry := range entries {
		if isCache(entry.Name()) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(m.aside, entry.Name())))
		}
	}
	return err
}

// outerModules returns each node_modules above root, nearest first.
func outerModules(root string) (found []string) {
	for dir := root; dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		if path := filepath.Join(dir, modulesName); isDir(path) {
			found = append(found, path)
		}
	}
	return found
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (c *Copy) prepareModules(ctx context.Context, packages []string, mayLink bool) (all []modules, err error) {
	installed := outerModules(c.source.Root)
	for _, dir := range packages {
		if folder := filepath.Join(c.source.Root, dir, modulesName); isDir(folder) {
			installed = append(installed, folder)
		}
	}
	m := mirror{Copy: c, installed: installed}
	m.deep = !mayLink || !c.canLink() || slices.ContainsFunc(packages, func(dir string) bool {
		return bytes.Contains(c.originals[path.Join(dir, "package.json")].text, []byte(`"next"`))
	})
	for i, dir := range installed {
		aside := filepath.Join(c.folder.Dir, "modules-"+strconv.Itoa(i))
		if err := m.folder(ctx, dir, aside); err != nil {
			return nil, err
		}
		if err := m.outerLockfiles(filepath.Dir(dir)); err != nil {
			return nil, err
		}
		all = append(all, modules{aside, c.standIn(dir)})
	}
	return all, nil
}

// canLink is false on Windows outside Developer Mode.
func (c *Copy) canLink() bool {
	probe := filepath.Join(c.folder.Dir, "link")
	return os.Symlink(c.folder.Dir, probe) == nil && os.Remove(probe) == nil
}

// mirror builds the stand-ins for the installed node_modules.
type mirror struct {
	*Copy
	installed []string
	deep      bool
	bytes     int64
}

// outerLockfiles copies those of a workspace around the project, as Turbopack looks for no package above the last one.
func (m *mirror) outerLockfiles(dir string) (err error) {
	if !m.deep || holds(m.source.Root, dir) {
		return nil
	}
	for _, name := range []string{"package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "bun.lockb"} {
		if unread := m.file(filepath.Join(dir, name), m.standIn(filepath.Join(dir, name))); !errors.Is(unread, fs.ErrNotExist) {
			err = errors.Join(err, unread)
		}
	}
	return err
}

func (m *mirror) folder(ctx context.Context, from, to string) error {
	entries, err := os.ReadDir(from)
	if err := errors.Join(err, ctx.Err(), os.Mkdir(to, privateDir)); err != nil {
		return err
	}
	top := slices.Contains(m.installed, from)
	for _, entry := range entries {
		name := entry.Name()
		from, to := filepath.Join(from, name), filepath.Join(to, name)
		switch {
		case top && isCache(name):
		case entry.IsDir() && (m.deep || top && strings.HasPrefix(name, "@")):
			err = m.folder(ctx, from, to)
		case entry.Type().IsRegular():
			err = m.file(from, to)
		default:
			err = os.Symlink(m.linkTarget(from), to)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// linkTarget returns where the stand-in for a package or a link should lead.
// A workspace that holds source is the copy's, so that checks see the edit.
func (m *mirror) linkTarget(from string) string {
	target, err := Target(m.source.Root, from)
	if err != nil {
		return from
	}
	abs := edit.Disk{Root: m.source.Root}.Abs(target)
	for _, dir := range m.installed { // which may itself be a link
		if inner, err := Target(dir, from); err == nil && filepath.IsLocal(inner) && m.deep {
			abs = filepath.Join(dir, inner)
		}
	}
	isInstalled := slices.ContainsFunc(m.installed, func(dir string) bool { return holds(dir, abs) })
	isWorkspace := !isInstalled && filepath.IsLocal(target)
	if m.deep && (isInstalled || isWorkspace) || isWorkspace && overlap(abs, m.source.CodeDir) {
		if relative, err := filepath.Rel(m.standIn(filepath.Dir(from)), m.standIn(abs)); err == nil {
			return relative
		}
	}
	return from
}

func (m *mirror) file(from, to string) (err error) {
	original, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, original.Close()) }()
	info, err := original.Stat()
	if err != nil {
		return err
	}
	if m.bytes += info.Size(); m.bytes > maxModulesBytes {
		return fmt.Errorf("%s holds more than %d GB", modulesName, maxModulesBytes>>30)
	}
	duplicate, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, privateFile|info.Mode()&fs.ModePerm)
	if err != nil {
		return err
	}
	_, err = io.Copy(duplicate, original)
	return errors.Join(err, duplicate.Close())
}
