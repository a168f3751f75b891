package sync

import (
	"bytes"
	"slices"
	"strings"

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
	if slices.ContainsFunc(j.next.Pending, func(other state.Pending) bool { return other.Token == t.Token }) {
		return element.Refuse("another of its themes is in conflict or pending")
	}
	t.overwrote = j.tokenValue(j.now, t.Side.Other(), t.Token, t.Theme)
	if t.Side == state.Code {
		if j.movedWithinConfig(t.Token) {
			return needless("the Tailwind config still has its value, where only running it would tell the name")
		}
		return j.patch(inDesign(t.Token))
	}
	property := j.tokenLinks.CodeName(t.Token)
	find := j.now.tokens.Finder(property)
	if err := j.patch(inCode(property)); err != nil {
		return err
	}
	return j.ensureUnused(property, find)
}

func (j *job) movedWithinConfig(variable string) bool {
	property := j.tokenLinks.CodeName(variable)
	path, _ := j.before.tokens.Where(property, "")
	text, _ := j.current(path)
	key := property[strings.LastIndexByte(property, '-')+1:]
	return path == j.disk.Rel(j.TailwindConfig) && (bytes.Contains(text, []byte("...")) || bytes.Contains(text, []byte(key+":")))
}

// ensureUnused searches the whole project, since a use outside the globs would break as well.
func (j *job) ensureUnused(property string, find func([]byte) int) error {
	files, err := fileset.New(j.disk.Root, []string{"**/*.{css,scss,sass,less,pcss,js,jsx,mjs,cjs,ts,tsx,vue,svelte,astro,html,htm,svg,md,mdx,php,erb,twig,hbs,liquid,njk,ejs,pug,heex,templ,tmpl}"}).Walk()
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
