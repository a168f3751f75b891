package edit

import (
	"errors"
	"os"
	"path/filepath"
)

// WriteFile replaces or creates a file, durably and in one step.
func WriteFile(path string, text []byte) error {
	if err := stage(path, text); err != nil {
		return errors.Join(err, os.RemoveAll(staged(path)))
	}
	return whileBusy(func() error { return install(path) })
}

// StagedSuffix ends the name of a file that is about to replace another. Tailwind passes over *.lock;
// any other file that it happens to see makes Vite reload the page when that file comes back.
const StagedSuffix = ".s2c.lock"

// staged has a fixed name, so that recovery can find what a crash left behind.
func staged(path string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+StagedSuffix)
}

// stage writes text beside path, with path's mode and owner.
func stage(path string, text []byte) (err error) {
	if err := os.RemoveAll(staged(path)); err != nil {
		return err
	}
	file, err := os.OpenFile(staged(path), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if info, err := os.Stat(path); err == nil {
		keepOwner(file, info)
		if err := file.Chmod(info.Mode().Perm()); err != nil {
			return err
		}
	}
	if _, err := file.Write(text); err != nil {
		return err
	}
	return file.Sync()
}

func install(path string) error {
	if err := rename(staged(path), path); err != nil {
		return err
	}
	syncFolder(filepath.Dir(path))
	return nil
}

// syncFolder makes a rename durable where the file system can; Windows and some mounts cannot.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
