package state

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"s2c/internal/edit"
)

// The files in the local folder.
const (
	defaultFile = "state.json"
	copyFile    = "state.copy.json"
	packFile    = "pack"
	intentFile  = "intent.json"
	lockFile    = "lock"
	modelLock   = "model.lock"
)

// Store is a project's state on disk. Hold the lock at [Store.LockPath] from [Store.Load]
// to [Store.Close]. Between those it keeps what it has read, for as long as the disk agrees.
type Store struct {
	State *State
	// ReadOnly keeps new blobs in memory.
	ReadOnly bool

	disk        edit.Disk
	dir         string
	wanted, use string
	saved       []byte
	pack        pack
	lists       map[Hash]map[string]File
	// recent and older hold the blobs of the last passes, which are the likeliest next. Once recent is full, it becomes older.
	recent, older map[Hash][]byte
	recentSize    int
}

// NewStore returns the store in a project's local folder, whose state is at file.
func NewStore(disk edit.Disk, dir, file string) *Store {
	s := &Store{disk: disk, dir: dir, wanted: file}
	s.pack = pack{path: s.local(packFile), atHand: func(yield func(Hash, []byte) bool) { maps.All(s.recent)(yield) }}
	return s
}

func (s *Store) local(name string) string { return filepath.Join(s.dir, name) }

// LockPath returns the file that guards the store.
func (s *Store) LockPath() string { return s.local(lockFile) }

// ModelLockPath returns the file that lets one process at a time ask the model.
func (s *Store) ModelLockPath() string { return s.local(modelLock) }

// Exists reports whether the local folder has been made.
func (s *Store) Exists() bool {
	_, err := os.Stat(s.dir)
	return err == nil
}

// Create makes the local folder, which ignores itself in git.
func (s *Store) Create() error {
	ignore := s.local(".gitignore")
	if info, err := os.Stat(ignore); err == nil && info.Size() > 0 {
		return nil
	}
	if err := os.MkdirAll(s.dir, 0o777); err != nil {
		return err
	}
	return os.WriteFile(ignore, []byte("*\n"), 0o666)
}

// Load reads the state. Where it had to do without the state file, notice says so.
func (s *Store) Load() (notice string, err error) {
	if s.recent == nil || len(s.recent) == mostRemembered || s.recentSize > rememberedSize {
		s.recent, s.older, s.recentSize = map[Hash][]byte{}, s.recent, 0
	}
	s.use = s.wanted
	text, err := os.ReadFile(s.use)
	if err == nil && s.use != s.local(defaultFile) && !bytes.HasPrefix(text, []byte(signature)) {
		s.use = s.local(defaultFile)
		if text, err = os.ReadFile(s.use); errors.Is(err, fs.ErrNotExist) {
			notice = fmt.Sprintf("%s is not s2c's file, so it is left alone; the state is kept in %s", s.disk.Rel(s.wanted), s.disk.Rel(s.use))
		}
	}
	if err == nil && s.State != nil && bytes.Equal(text, s.saved) {
		return "", nil
	}
	if s.saved = nil; err == nil {
		if s.State, err = decode(text); err == nil {
			s.saved = text
		}
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		s.State, _ = s.lastGoodCopy()
		return notice, nil
	case errors.Is(err, ErrCorrupt):
		var found bool
		if s.State, found = s.lastGoodCopy(); found {
			return s.disk.Rel(s.use) + " is corrupt; recovered from its last good copy", nil
		}
		return s.disk.Rel(s.use) + " is corrupt and has no good copy; starting afresh, so differences show as drift", nil
	case err != nil:
		return "", fmt.Errorf("read %s: %w", s.disk.Rel(s.use), err)
	}
	return "", nil
}

func (s *Store) lastGoodCopy() (*State, bool) {
	text, _ := os.ReadFile(s.local(copyFile))
	if state, err := decode(text); err == nil {
		return state, true
	}
	return &State{}, false
}

// Unsaved reports whether Load found no good state file.
func (s *Store) Unsaved() bool { return s.saved == nil }

// Forget makes the next Load read the disk, after State was changed and not saved.
func (s *Store) Forget() { s.State = nil }

// Close ends a pass.
func (s *Store) Close() error { return s.pack.close() }

// Blob returns the bytes with a hash. They must not be changed.
func (s *Store) Blob(hash Hash) (blob []byte, err error) {
	blob, ok := s.recent[hash]
	if !ok {
		if blob, ok = s.older[hash]; !ok {
			if blob, err = s.pack.get(hash); err != nil {
				return nil, err
			}
		}
	}
	s.remember(hash, blob)
	return blob, nil
}

const mostRemembered, rememberedSize = 512, 4 << 20

func (s *Store) remember(hash Hash, blob []byte) {
	if _, known := s.recent[hash]; known {
		s.recent[hash] = blob // for [Store.Sum], which knows the very bytes
	} else if len(s.recent) < mostRemembered {
		s.recent[hash], s.recentSize = blob, s.recentSize+len(blob)
	}
}

// Sum is [Sum], at no cost for the very bytes that the store has lately been given or has handed out.
func (s *Store) Sum(blob []byte) Hash {
	const worthASearch = 64 << 10
	if len(blob) > worthASearch {
		for hash, known := range s.recent {
			if len(known) == len(blob) && &known[0] == &blob[0] {
				return hash
			}
		}
	}
	return Sum(blob)
}

// Put stores bytes under their hash.
func (s *Store) Put(hash Hash, blob []byte) error {
	s.remember(hash, blob)
	if err := s.pack.queue(hash, blob); err != nil || s.ReadOnly || s.pack.queuedSize < flushAt || len(s.pack.queued) < mostRecent {
		return err
	}
	return s.pack.flush()
}

// LoadFiles makes a base's files ready to use.
func (s *Store) LoadFiles(files *Files) error {
	if files.listed != nil || files.List == (Hash{}) {
		return nil
	}
	if files.listed = s.lists[files.List]; files.listed == nil {
		list, err := s.pack.get(files.List)
		if err != nil {
			return err
		}
		files.listed = decodeList(list)
	}
	return nil
}

// Save writes State, after every blob that it names.
func (s *Store) Save() error {
	if err := s.foldLists(); err != nil {
		return err
	}
	full := s.pack.end > s.State.PackLimit && s.State.PackLimit > 0
	if s.State.PackLimit == 0 {
		if err := s.pack.open(); err != nil {
			return err
		}
		s.State.PackLimit = s.pack.end + int64(s.pack.queuedSize) + packSlack
	}
	text, err := encode(s.State)
	if err = errors.Join(err, s.disk.Step("state")); err != nil {
		return err
	}
	if err = errors.Join(s.pack.flush(), s.pack.sync(), os.MkdirAll(filepath.Dir(s.use), 0o777)); err == nil {
		err = edit.WriteFile(s.use, text)
	}
	if err != nil {
		return fmt.Errorf("save the sync state: %w", err)
	}
	s.saved = text
	// The run is committed. Failing to tidy up after it must not take it back.
	_ = os.WriteFile(s.local(copyFile), text, 0o600)
	if full && s.disk.Step("compact") == nil {
		_ = s.compact()
		s.State.PackLimit = 0 // only now, so that a clearing which is cut short is made again
		_ = s.Save()
	}
	return nil
}

// packSlack is how much the pack may grow before its dead blobs are dropped.
const packSlack = 64 << 20

func (s *Store) foldLists() error {
	s.lists = map[Hash]map[string]File{}
	for _, branch := range s.State.Branches {
		for _, base := range branch.Bases {
			if files := &base.Files; len(files.Recent) > mostRecent {
				list := files.fold()
				if err := s.pack.queue(files.List, list); err != nil {
					return err
				}
			}
			s.lists[base.Files.List] = base.Files.listed
		}
	}
	return nil
}

func (s *Store) compact() error {
	live := map[Hash]bool{}
	keep := func(writes []Write) {
		for _, write := range writes {
			live[write.Before], live[write.After] = true, true
		}
	}
	for _, branch := range s.State.Branches {
		for _, base := range branch.Bases {
			files := base.Files.Clone()
			if err := s.LoadFiles(&files); err != nil {
				return err
			}
			live[files.List] = true
			for _, file := range files.All() {
				live[file.Hash] = true
			}
			for _, pending := range base.Pending {
				live[pending.Before] = true
			}
			for _, proposal := range base.Proposals {
				live[proposal.Evidence] = true
				keep(proposal.Writes)
			}
			for _, learned := range base.Learned {
				live[learned.In] = true
			}
			for _, delivery := range base.Deliveries {
				keep([]Write{delivery.Write})
				for _, change := range delivery.Changes {
					live[change.Before] = true
				}
			}
			for _, removal := range base.Removals {
				live[removal.Design] = true
				keep(removal.Writes)
			}
		}
	}
	for _, run := range s.State.Runs {
		live[run.Report], live[run.Evidence] = true, true
		for _, drawn := range run.Ink {
			live[drawn] = true
		}
		keep(run.Writes)
	}
	return s.pack.compact(live)
}
