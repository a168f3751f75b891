package source

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/pages"
	"s2c/internal/source/render"
	"s2c/internal/source/styling"
	"s2c/internal/source/tokens"
)

// Cache holds the work that versions of a project share. The zero Cache is ready to use.
type Cache struct {
	parsed render.Cache
	styles styling.Cache
	pages  pages.Cache
	// views come in two generations; when the recent one is full, what was not used during it goes.
	recent, older map[subject][]*keptView
	elements      int // in recent
	opened        int // versions
	// renderings holds the last of each target in recent.
	renderings map[string]rendering
	// mutex guards what [Code.Renew]'s workers share: the views and the renderings.
	mutex sync.Mutex
	// searches holds the last search for each screen, by its ID.
	searches map[string]search
}

const (
	// keptVersions covers a view's base, its saved state, and drafts with and without an edit to the tokens.
	keptVersions = 4
	mostElements = 100_000
	mostSearches = 256
)

// searchKey is all that a screen's candidates depend on.
type searchKey struct {
	screen  *element.Element
	edition Edition
	// language may be set in a file that is no source.
	language string
}

type search struct {
	searchKey
	targets []render.Target
}

func (c *Code) candidates(screen *element.Element) []render.Target {
	if c.Edition == (Edition{}) {
		return c.index().Candidates(screen)
	}
	if c.cache.searches == nil || len(c.cache.searches) > mostSearches {
		c.cache.searches = map[string]search{}
	}
	if key := (searchKey{screen, c.Edition, c.index().DefaultLanguage()}); c.cache.searches[screen.ID].searchKey != key {
		c.cache.searches[screen.ID] = search{key, c.index().Candidates(screen)}
	}
	return c.cache.searches[screen.ID].targets
}

// subject is what the versions of a view have in common.
type subject struct {
	target, sheets string
	viewport       styling.Viewport
}

// viewKey is all that a view depends on, besides the bytes of files.
type viewKey struct {
	subject
	tokens *tokens.Set
	// paths stands for the names of all files, since a new one may change what an import means.
	paths uint64
}

type keptView struct {
	key       viewKey
	view      *render.View
	inputs    inputs
	rendering rendering
	// checked is the serial of the last version in which the inputs held.
	checked int
}

func (c *Code) keyOf(target render.Target, viewport styling.Viewport, sheets []string) viewKey {
	viewport.Theme = c.tokens.Tokens().Complete(viewport.Theme, "")
	return viewKey{subject{fmt.Sprint(target), strings.Join(sheets, "\x00"), viewport}, c.tokens, c.index().Paths}
}

func (c *Cache) find(key viewKey, in *Code) *render.View {
	holds := func(kept *keptView) bool { return kept.key == key && kept.holdsIn(in) }
	if i := slices.IndexFunc(c.recent[key.subject], holds); i >= 0 {
		// The latest used goes first, so that drafts do not push out the base.
		kept := c.recent[key.subject][i]
		c.recent[key.subject] = slices.Insert(slices.Delete(c.recent[key.subject], i, i+1), 0, kept)
		return kept.view
	}
	if i := slices.IndexFunc(c.older[key.subject], holds); i >= 0 {
		kept := c.older[key.subject][i]
		c.keep(kept)
		return kept.view
	}
	return nil
}

func (k *keptView) holdsIn(c *Code) bool {
	if k.checked != c.serial && k.inputs.holdIn(c.files.Read) {
		k.checked = c.serial
	}
	return k.checked == c.serial
}

func (k *keptView) size() int { return 1 + len(k.view.Traces) }

func (c *Cache) keep(kept *keptView) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.recent == nil || c.elements > mostElements {
		c.older, c.recent, c.elements = c.recent, map[subject][]*keptView{}, 0
		c.renderings = map[string]rendering{}
	}
	versions := c.recent[kept.key.subject]
	if len(versions) == keptVersions {
		versions, c.elements = versions[:keptVersions-1], c.elements-versions[keptVersions-1].size()
	}
	c.recent[kept.key.subject] = append([]*keptView{kept}, versions...)
	c.elements += kept.size()
	c.renderings[kept.key.target] = kept.rendering
}

// inputs are the bytes of files by path; none for a file that could not be read.
type inputs map[string][]byte

func (in inputs) recording(read edit.Reader) edit.Reader {
	return func(path string) ([]byte, error) {
		text, err := read(path)
		in[path] = text
		return text, err
	}
}

func (in inputs) holdIn(read edit.Reader) bool {
	for path, was := range in {
		if text, _ := read(path); !bytes.Equal(text, was) {
			return false
		}
	}
	return true
}
