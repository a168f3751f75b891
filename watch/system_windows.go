package watch

// fsnotify holds a handle and 64 KB for each folder, and Windows will not rename a folder
// while a handle is open anywhere below it. Its Close can also hang if it meets an overflow.
// So each tree is watched through one handle, at its root.

import (
	"errors"
	"path/filepath"
	"strings"
	"sync"
	"unsafe"

	"github.com/fsnotify/fsnotify"
	"golang.org/x/sys/windows"
)

const wantedChanges = windows.FILE_NOTIFY_CHANGE_FILE_NAME | windows.FILE_NOTIFY_CHANGE_DIR_NAME |
	windows.FILE_NOTIFY_CHANGE_LAST_WRITE | windows.FILE_NOTIFY_CHANGE_SIZE

var operations = map[uint32]fsnotify.Op{
	windows.FILE_ACTION_ADDED:            fsnotify.Create,
	windows.FILE_ACTION_REMOVED:          fsnotify.Remove,
	windows.FILE_ACTION_MODIFIED:         fsnotify.Write,
	windows.FILE_ACTION_RENAMED_OLD_NAME: fsnotify.Rename,
	windows.FILE_ACTION_RENAMED_NEW_NAME: fsnotify.Create,
}

// system is ReadDirectoryChangesW.
type system struct {
	to      *notifier
	readers map[string]*reader
}

func newSystem(to *notifier) (*system, error) { return &system{to, map[string]*reader{}}, nil }

func (s *system) add(dir string, wanted reach) error {
	for _, r := range s.readers {
		if r.covers(dir, wanted) {
			return nil
		}
	}
	added := &reader{to: s.to, dir: dir, reach: wanted, done: make(chan struct{})}
	if err := added.start(); err != nil {
		return err
	}
	for _, r := range s.readers {
		if added.covers(r.dir, r.reach) {
			r.stop()
			delete(s.readers, r.dir)
		}
	}
	s.readers[dir] = added
	return nil
}

func (s *system) close() error {
	for _, r := range s.readers {
		r.stop()
	}
	return nil
}

// A reader passes on the changes that one handle reports.
type reader struct {
	to    *notifier
	dir   string
	reach reach
	done  chan struct{}

	mu        sync.Mutex // keeps a request from following the cancellation
	isStopped bool
	folder    windows.Handle
	request   windows.Overlapped
	changes   [16 << 10]uint32 // 64 KB, aligned as the records in it must be
}

func (r *reader) covers(dir string, wanted reach) bool {
	if dir == r.dir {
		return r.reach >= wanted
	}
	return r.reach == tree && strings.HasPrefix(dir, strings.TrimSuffix(r.dir, `\`)+`\`)
}

// start returns once changes are being recorded.
func (r *reader) start() error {
	name, err := windows.UTF16PtrFromString(r.dir)
	if err != nil {
		return err
	}
	const share = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	r.folder, err = windows.CreateFile(name, windows.FILE_LIST_DIRECTORY, share, nil, windows.OPEN_EXISTING,
		windows.FILE_FLAG_BACKUP_SEMANTICS|windows.FILE_FLAG_OVERLAPPED, 0)
	if err != nil {
		return err
	}
	if r.request.HEvent, err = windows.CreateEvent(nil, 1, 0, nil); err == nil {
		err = r.ask()
	}
	if err != nil {
		r.release()
		return err
	}
	go r.run()
	return nil
}

func (r *reader) ask() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.isStopped {
		return windows.ERROR_OPERATION_ABORTED
	}
	return windows.ReadDirectoryChanges(r.folder, (*byte)(unsafe.Pointer(&r.changes)), uint32(unsafe.Sizeof(r.changes)),
		r.reach == tree, wantedChanges, nil, &r.request, 0)
}

func (r *reader) run() {
	defer close(r.done)
	for err := error(nil); err == nil; err = r.ask() {
		var size uint32
		err := windows.GetOverlappedResult(r.folder, &r.request, &size, true)
		if err != nil && !errors.Is(err, windows.ERROR_NOTIFY_ENUM_DIR) {
			break
		}
		if size == 0 {
			r.to.signalLoss() // the buffer overflowed
		} else {
			r.deliver()
		}
	}
	if !r.release() {
		r.to.signalLoss() // the folder was deleted, or its disk has gone
	}
}

func (r *reader) deliver() {
	for at := unsafe.Pointer(&r.changes); ; {
		change := (*windows.FileNotifyInformation)(at)
		name := windows.UTF16ToString(unsafe.Slice(&change.FileName, change.FileNameLength/2))
		r.to.deliver(fsnotify.Event{Name: filepath.Join(r.dir, name), Op: operations[change.Action]})
		if change.NextEntryOffset == 0 {
			return
		}
		at = unsafe.Add(at, change.NextEntryOffset)
	}
}

func (r *reader) release() (wasStopped bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	_, _ = windows.CloseHandle(r.folder), windows.CloseHandle(r.request.HEvent)
	wasStopped, r.isStopped = r.isStopped, true
	return wasStopped
}

func (r *reader) stop() {
	r.mu.Lock()
	if !r.isStopped {
		r.isStopped = true
		_ = windows.CancelIoEx(r.folder, nil) // fails if the request has just been answered
	}
	r.mu.Unlock()
	<-r.done
}
