package sync

import (
	"slices"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/fileset"
	"s2c/state"
)

func (j *job) removeToken(t *task) error {
	return j.retireToken(t, j.now.design.RemoveToken, func(name string) (edit.Patch, error) { return j.now.tokens.RemoveToken(name), nil })
}

func (j *job) renameToken(t *task, to string) error {
	return j.retireToken(t,
		func(name string) (edit.Patch, error) { return j.now.design.RenameToken(name, to) },
		func(name string) (edit.Patch, error) {
			return j.now.tokens.RenameToken(name, j.tokenLinks.CodeName(to))
		})
}

// retireToken ends a token's name on the other side, provided that no use is left to break.
func (j *job) retireToken(t *task, inDesign, inCode func(name string) (edit.Patch, error)) error {
	if !j.hasToken(j.now, t.Side.Other(), t.Token) {
		if t.Held {
			return errHeld // or it would come back as a new token with its file
		}
		return needless("the " + string(t.Side.Other()) + " has no such token")
	}
	t.overwrote = j.tokenValue(j.now, t.Side.Other(), t.Token, t.Theme)
	if t.Side == state.Code {
		return j.patch(inDesign(t.Token))
	}
	property := j.tokenLinks.CodeName(t.Token)
	find := j.now.tokens.Finder(property)
	if err := j.patch(inCode(property)); err != nil {
		return err
	}
	return j.ensureUnused(property, find)
}

// ensureUnused searches the whole project, since a use outside the globs would break as well.
func (j *job) ensureUnused(property string, find func([]byte) int) error {
	files, err := fileset.New(j.disk.Root, []string{"**/*.{css,scss,sass,less,pcss,js,jsx,mjs,cjs,ts,tsx,vue,svelte,astro,html,svg,md,mdx}"}).Walk()
	if err != nil {
		return err
	}
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = j.disk.Rel(file.Path)
	}
	for path := range j.next.Files.All() {
		paths = append(paths, path)
	}
	slices.Sort(paths)
	for _, path := range slices.DeleteFunc(slices.Compact(paths), isDesign) {
		text, err := j.draft.Over(j.disk.Read)(path)
		if err != nil {
			return err
		}
		if at := find(text); at >= 0 {
			return element.Refuse("--%s is still used at %s:%d; change its uses first", property, path, edit.Line(text, at))
		}
	}
	return nil
}
