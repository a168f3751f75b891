// Command release builds this system's archive of s2c in dist/, with its checksum.
// Run it from the repository's root: go run ./internal/release
package main

import (
	"crypto/sha256"
	"debug/buildinfo"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

const (
	mainPackage = "./cmd/s2c"
	outputDir   = "dist"
)

var (
	documents   = []string{"LICENSE", "README.md", "CHANGELOG.md", "config.schema.json"}
	completions = map[string]string{"bash": "s2c.bash", "zsh": "_s2c", "fish": "s2c.fish", "powershell": "s2c.ps1"}
)

func main() {
	log.SetFlags(0)
	path, err := release()
	if err != nil {
		log.Fatal("release: ", err)
	}
	fmt.Println(path)
}

func release() (path string, err error) {
	work, err := os.MkdirTemp("", "s2c-release-")
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(work)) }()

	binary, extension, pack := "s2c", ".tar.gz", packTar
	if runtime.GOOS == "windows" {
		binary, extension, pack = "s2c.exe", ".zip", packZip
	}
	contents := filepath.Join(work, "contents")
	version, err := build(filepath.Join(contents, binary))
	if err != nil {
		return "", err
	}
	if err := errors.Join(addCompletions(contents, binary), addDocuments(contents)); err != nil {
		return "", err
	}
	name := strings.Join([]string{"s2c", version, runtime.GOOS, runtime.GOARCH}, "_")
	if err := os.Rename(contents, filepath.Join(work, name)); err != nil {
		return "", err
	}
	archive, err := pack(os.DirFS(work))
	if err != nil {
		return "", err
	}
	path = filepath.Join(outputDir, name+extension)
	checksum := fmt.Appendf(nil, "%x  %s\n", sha256.Sum256(archive), name+extension)
	return path, errors.Join(write(path, archive), write(path+".sha256", checksum))
}

// build returns the version that Go stamps from git, which is what --version prints.
func build(binary string) (version string, err error) {
	if _, err := output("go", "build", "-trimpath", "-buildvcs=true", "-ldflags=-s -w", "-o", binary, mainPackage); err != nil {
		return "", err
	}
	info, err := buildinfo.ReadFile(binary)
	if err != nil {
		return "", err
	}
	if !strings.HasPrefix(info.Main.Version, "v") {
		return "", errors.New("the build has no version; run this in a git clone")
	}
	return info.Main.Version, nil
}

func addCompletions(dir, binary string) error {
	for shell, name := range completions {
		script, err := output(filepath.Join(dir, binary), "completion", shell)
		if err != nil {
			return err
		}
		if err := write(filepath.Join(dir, "completions", name), script); err != nil {
			return err
		}
	}
	return nil
}

func addDocuments(dir string) error {
	for _, name := range documents {
		text, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		if err := write(filepath.Join(dir, name), text); err != nil {
			return err
		}
	}
	text, err := notices()
	if err != nil {
		return err
	}
	return errors.Join(write(filepath.Join(dir, "NOTICES.txt"), text), os.CopyFS(filepath.Join(dir, "docs"), os.DirFS("docs")))
}

func output(program string, args ...string) ([]byte, error) {
	command := exec.Command(program, args...)
	command.Stderr = os.Stderr
	text, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", program, args[0], err)
	}
	return text, nil
}

func write(path string, text []byte) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, text, 0o644))
}
