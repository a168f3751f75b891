package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var noticeName = regexp.MustCompile(`^(LICEN[CS]E|COPYING|NOTICE|PATENTS)(-\w+)?(\.txt|\.md)?$`)

// notices returns the licences of Go and of every module that is linked into this system's binary.
func notices() ([]byte, error) {
	goRoot, err := output("go", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	goLicence, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(goRoot)), "LICENSE"))
	if err != nil {
		return nil, err
	}
	modules, err := output("go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}", mainPackage)
	if err != nil {
		return nil, err
	}
	text := append([]byte("s2c contains the following software.\n"), section("Go", goLicence)...)
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(string(modules)))) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		found, err := noticesOf(module, os.DirFS(dir))
		if err != nil {
			return nil, err
		}
		text = append(text, found...)
	}
	return text, nil
}

// noticesOf looks in every folder, as a module may hold others' code.
func noticesOf(module string, files fs.FS) (text []byte, err error) {
	err = fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !noticeName.MatchString(entry.Name()) {
			return err
		}
		notice, err := fs.ReadFile(files, path)
		text = append(text, section(module+": "+path, notice)...)
		return err
	})
	if err == nil && text == nil {
		err = fmt.Errorf("%s has no licence file, so it cannot be shipped", module)
	}
	return text, err
}

func section(title string, text []byte) []byte {
	return fmt.Appendf(nil, "\n\n==== %s ====\n\n%s", title, text)
}
