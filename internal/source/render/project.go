package render

import (
	"bytes"
	"iter"
	"sync"

	"s2c/internal/jsontree"
	"s2c/internal/source/markup"
)

// Files is one version of a project's source.
type Files interface {
	// Read also reaches files that are not source, such as tsconfig.json.
	Read(path string) ([]byte, error)
	// Has reports whether a path is a source file.
	Has(path string) bool
	// All yields each source file's path and summary.
	All() iter.Seq2[string, []byte]
}

// Target is a page or component to render.
type Target struct {
	// Export names what File exports or declares; "" is its default export.
	File, Export string
	// At, when above 0, picks the markup at this offset instead, such as a route's element.
	At    int
	Route string
	// Layouts wrap the target, outermost first.
	Layouts []Target
	// Locale is the language to prefer, or a locale file in it.
	Locale string
	// Variant is a layer's name, such as "Button/Large", whose words pick among a component's variants.
	// What the view shows goes by that name too, if they picked any.
	Variant string
}

// Project renders one version of a project. It is not safe for concurrent use.
type Project struct {
	files   Files
	cache   *Cache
	modules map[string]*module
	configs map[string]*aliases // by folder
	// resolved holds the file of each folder and specifier; "" for none.
	resolved map[[2]string]string
	index    *pathIndex
}

// New returns a project that parses files through a cache.
func New(files Files, cache *Cache) *Project {
	return &Project{
		files: files, cache: cache,
		modules: map[string]*module{}, configs: map[string]*aliases{}, resolved: map[[2]string]string{},
	}
}

// File returns a file, parsed.
func (p *Project) File(path string) (*markup.File, error) {
	m := p.module(path)
	return m.file, m.err
}

func (p *Project) module(path string) *module {
	m, ok := p.modules[path]
	if !ok {
		if text, err := p.files.Read(path); err != nil {
			m = &module{path: path, err: err}
		} else {
			m = p.cache.module(path, text)
		}
		p.modules[path] = m
	}
	return m
}

// Cache holds parsed files for the versions of a project to share. The zero Cache is ready for use.
type Cache struct {
	mutex sync.Mutex
	files map[string]*versions // by path
	// paths belong to the versions with this digest.
	paths  *pathIndex
	digest uint64
}

// keptVersions covers a file's base, its saved text and a draft.
const keptVersions = 3

// versions are those of one file, newest first. Each file has its own lock, so that several can be parsed at once.
type versions struct {
	mutex sync.Mutex
	kept  []*module
}

func (c *Cache) versionsOf(path string) *versions {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.files == nil {
		c.files = map[string]*versions{}
	}
	if c.files[path] == nil {
		c.files[path] = &versions{}
	}
	return c.files[path]
}

func (c *Cache) module(path string, text []byte) *module {
	v := c.versionsOf(path)
	v.mutex.Lock()
	defer v.mutex.Unlock()
	for _, m := range v.kept {
		if bytes.Equal(m.text, text) {
			return m
		}
	}
	m := parseModule(path, text, v.kept)
	v.kept = append([]*module{m}, v.kept[:min(len(v.kept), keptVersions-1)]...)
	return m
}

// json returns the root of a JSON file, or nil.
func (p *Project) json(path string) *jsontree.Node { return p.module(path).json }
