package sync

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"s2c/internal/config"
	"s2c/internal/edit"
	"s2c/internal/fileset"
	"s2c/internal/pen"
	"s2c/internal/source"
	"s2c/internal/source/tokens"
)

// mapping is a configured mapping, with what is kept in memory from one pass to the next.
type mapping struct {
	config.Mapping
	// design, and the named style files, are paths relative to the project like all in a pass.
	design  string
	named   []string
	sources *fileset.Set
	// scope sums up what chooses the sources. When it changes, files come and go with no edit.
	scope string

	// unsettled are paths that a pass saw change and could not take into the base.
	unsettled map[string]bool
	// told are the standing notices that have been given.
	told map[string]bool
	// libraries are the designs that the design imported when it was last read.
	libraries []string
	// Parsers reuse what they can from the version that they last read.
	lastDesign *pen.Document
	lastTokens *tokens.Set
	cache      source.Cache
	// linkings holds the last linking of some screens, by ID.
	linkings map[string]linking
	ready    readiness
}

func newMapping(settings config.Mapping, disk edit.Disk) *mapping {
	m := &mapping{
		Mapping: settings, design: disk.Rel(settings.PenFile), unsettled: map[string]bool{}, linkings: map[string]linking{},
		sources: fileset.New(settings.CodeDir, settings.CodeGlobs), told: map[string]bool{},
	}
	for _, file := range append(slices.Clone(settings.StyleFiles), settings.TailwindConfig) {
		if file != "" && !slices.Contains(m.named, disk.Rel(file)) {
			m.named = append(m.named, disk.Rel(file))
		}
	}
	m.scope = fmt.Sprint(source.SummaryVersion, disk.Rel(settings.CodeDir), settings.CodeGlobs, m.named, settings.PenScreens)
	return m
}

// namesStylesheets reports whether styleFiles says where the tokens are.
func (m *mapping) namesStylesheets() bool { return slices.ContainsFunc(m.named, tokens.IsStylesheet) }

func (m *mapping) mayDeclareTokens(file string, summary []byte) bool {
	if !source.DeclaresTokens(summary) {
		return false
	}
	isAside := func(folder string) bool {
		return slices.Contains([]string{"stories", ".storybook", "test", "tests", "__tests__", "fixtures"}, folder)
	}
	return slices.Contains(m.named, file) || !m.namesStylesheets() && !slices.ContainsFunc(strings.Split(file, "/"), isAside)
}

// covers reports whether penScreens lets a top-level node be synced.
func (m *mapping) covers(design *pen.Document, id string) bool {
	names := func(screen string) bool {
		return strings.EqualFold(screen, id) || strings.EqualFold(screen, design.ScreenName(id))
	}
	return len(m.PenScreens) == 0 || design.HoldsComponents(id) || slices.ContainsFunc(m.PenScreens, names)
}

func isDesign(file string) bool { return strings.EqualFold(path.Ext(file), ".pen") }

func isSource(file string) bool { return !isDesign(file) }
