package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// A caseFile lists edits to the design of one project:
//
//	{"repo": "owner/name", "commit": "5beca46",
//	 "mapping": {"penFile": "design.pen", "codeDir": "src", "codeGlobs": ["**/*.{tsx,css}"]},
//	 "cases": [{"kind": "text", "expect": [{"file": "src/Home.tsx"}],
//	            "design": [{"op": "replace", "path": "/children/0/children/1/content", "value": "Hello"}]}]}
type caseFile struct {
	Repo, Commit string
	// Mapping is one of the configuration's, less its id and direction.
	Mapping map[string]any
	Cases   []struct {
		Kind string
		// Design is a JSON Patch, and the first of Expect names the source that it should reach.
		Design json.RawMessage
		Expect []struct{ File string }
	}
}

func readCases(file string) (cases caseFile, err error) {
	text, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(text, &cases)
	}
	if err == nil && (cases.Repo == "" || cases.Commit == "" || cases.Mapping["penFile"] == nil) {
		err = errors.New(`it needs "repo", "commit", and "mapping" with "penFile"`)
	}
	return cases, err
}

// checkOut returns a new repository with the text files of the commit, and a configuration.
func (c caseFile) checkOut(ctx context.Context, box *sandbox, repos string) (dir string, err error) {
	clone := filepath.Join(repos, strings.ReplaceAll(c.Repo, "/", "+"))
	if info, err := os.Stat(filepath.Join(clone, "repo")); err == nil && info.IsDir() {
		clone = filepath.Join(clone, "repo")
	}
	if dir, err = os.MkdirTemp(box.root, "project-"); err != nil {
		return "", err
	}
	listing, err := exec.CommandContext(ctx, "git", "-C", clone, "ls-tree", "-rz", "--name-only", c.Commit).Output()
	if err != nil {
		return "", fmt.Errorf("list commit %s of %s: %w", c.Commit, clone, err)
	}
	// A partial clone may lack the pictures.
	extensions := strings.Fields(".pen .ts .tsx .js .jsx .mjs .cjs .vue .svelte .astro .html .css .scss .json .md .mdx .gitignore")
	names := slices.DeleteFunc(strings.Split(string(listing), "\x00"), func(name string) bool { return !slices.Contains(extensions, filepath.Ext(name)) })
	archive := dir + ".tar"
	pack := exec.CommandContext(ctx, "git", append([]string{"-C", clone, "--literal-pathspecs", "archive", "-o", archive, c.Commit}, names...)...)
	if err := errors.Join(runToEnd(pack), runToEnd(exec.CommandContext(ctx, "tar", "-xf", archive, "-C", dir))); err != nil {
		return "", err
	}
	c.Mapping["id"], c.Mapping["direction"] = "app", "both"
	config, err := json.Marshal(map[string]any{"version": 1, "mappings": []any{c.Mapping}})
	if err = errors.Join(err, os.WriteFile(filepath.Join(dir, "s2c.config.json"), config, 0o644)); err != nil {
		return "", err
	}
	return dir, box.commitAll(ctx, dir)
}

// saves returns the design as each case of some kinds leaves it.
func (c caseFile) saves(dir string, kinds []string) (saves []save, err error) {
	design := filepath.Join(dir, fmt.Sprint(c.Mapping["penFile"]))
	text, err := os.ReadFile(design)
	if err != nil {
		return nil, err
	}
	for i, one := range c.Cases {
		if !slices.Contains(kinds, one.Kind) || len(one.Expect) == 0 {
			continue
		}
		document, err := hujson.Parse(text)
		if err == nil {
			err = document.Patch(one.Design)
		}
		if err != nil {
			return nil, fmt.Errorf("case %d: %w", i+1, err)
		}
		saves = append(saves, save{
			edit: edit{name: one.Kind, direction: designToCode}, number: i + 1,
			saved: design, receiving: filepath.Join(dir, one.Expect[0].File), content: document.Pack(),
		})
	}
	return saves, nil
}
