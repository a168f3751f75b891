package config

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// The keys of each object in the file.
var (
	topKeys     = []string{"$schema", "version", "mappings", "settings"}
	mappingKeys = []string{
		"id", "penFile", "codeDir", "codeGlobs", "direction", "penScreens", "framework", "styling", "styleFiles",
	}
	settingKeys = []string{
		"debounceMs", "model", "maxBudgetUsd", "maxDailyUsd", "modelTimeoutMs", "promptDir", "checks", "browser", "visual",
		"conflictStrategy", "stateFile", "logLevel", "mcpConfigPath", "poll", "handOver", "wakeTmux",
	}
	checkKeys  = []string{"typecheck", "lint", "build"}
	visualKeys = []string{"minSsim", "maxDifferent", "masks"}
	// hostedAPIKeys are pencil-sync's settings for calling a model over HTTP.
	// Their values are never read, so no message can reveal one.
	hostedAPIKeys = []string{"provider", "aiProvider", "apiKey", "apiBaseUrl"}
)

// homeOfKey says where in the file key belongs, or returns "".
func homeOfKey(key string) string {
	switch {
	case slices.Contains(topKeys, key):
		return "the top level"
	case slices.Contains(mappingKeys, key):
		return `an item of "mappings"`
	case slices.Contains(settingKeys, key):
		return `"settings"`
	case slices.Contains(checkKeys, key):
		return `"checks" in "settings"`
	case slices.Contains(visualKeys, key):
		return `"visual" in "settings"`
	default:
		return ""
	}
}

func decodeConfig(doc *document, needsDesign bool) (*Config, error) {
	d := &decoder{doc: doc, root: filepath.Dir(doc.path), needsDesign: needsDesign}
	file := entry{"the configuration", &doc.root}
	top := d.object(file, topKeys)

	config := &Config{Path: doc.path, Dir: d.root}
	config.Version = d.version(top["version"])
	config.Mappings = d.mappings(top["mappings"])
	if len(config.Mappings) == 0 && !needsDesign {
		config.Mappings = []Mapping{d.mapping(file, nil)}
		nameMappings(d.root, config.Mappings)
	} else if len(config.Mappings) == 0 {
		d.fail(cmp.Or(top["mappings"], file), "there are no mappings", `write "mappings": [{"penFile": "design.pen"}]`)
	}
	config.Settings = d.settings(top["settings"])
	if d.err != nil {
		return nil, d.err
	}
	config.Notices = d.notices
	return config, nil
}

func (d *decoder) version(e entry) int {
	version := d.integer(e, formatVersion)
	if version != formatVersion {
		d.fail(e, fmt.Sprintf("version %d is unknown", version), fmt.Sprintf("write %d, or update s2c", formatVersion))
	}
	return version
}

func (d *decoder) settings(e entry) Settings {
	given := d.object(e, slices.Concat(settingKeys, hostedAPIKeys))
	d.noteHostedAPI(given)

	defaults := defaultSettings(d.root)
	settings := Settings{
		DebounceMs:       d.integer(given["debounceMs"], defaults.DebounceMs),
		Model:            cmp.Or(d.text(given["model"]), defaults.Model),
		MaxBudgetUsd:     d.number(given["maxBudgetUsd"], defaults.MaxBudgetUsd),
		MaxDailyUsd:      d.number(given["maxDailyUsd"], defaults.MaxDailyUsd),
		ModelTimeoutMs:   d.integer(given["modelTimeoutMs"], defaults.ModelTimeoutMs),
		PromptDir:        d.projectPath(given["promptDir"]),
		Checks:           d.checks(given["checks"]),
		Browser:          d.program(given["browser"]),
		Visual:           d.visual(given["visual"], defaults.Visual),
		ConflictStrategy: cmp.Or(choice(d, given["conflictStrategy"], strategies), defaults.ConflictStrategy),
		StateFile:        cmp.Or(d.projectPath(given["stateFile"]), defaults.StateFile),
		LogLevel:         cmp.Or(choice(d, given["logLevel"], logLevels), defaults.LogLevel),
		MCPConfigPath:    d.path(given["mcpConfigPath"], d.root),
		Poll:             d.boolean(given["poll"]),
		HandOver:         d.boolean(given["handOver"]),
		WakeTmux:         d.text(given["wakeTmux"]),
	}
	if settings.StateFile == d.root {
		d.fail(given["stateFile"], "stateFile is the project folder", "name a file in it")
	}
	if settings.ModelTimeoutMs == 0 {
		d.fail(given["modelTimeoutMs"], "modelTimeoutMs cannot be 0", `to make no calls, write "maxBudgetUsd": 0`)
	}
	return settings
}

func (d *decoder) checks(e entry) Checks {
	given := d.object(e, checkKeys)
	command := func(key string) *string {
		if !given[key].given() {
			return nil
		}
		return new(d.text(given[key]))
	}
	return Checks{Typecheck: command("typecheck"), Lint: command("lint"), Build: command("build")}
}

// program returns a command's name as it is, and a path as an absolute one.
func (d *decoder) program(e entry) string {
	if name := d.slashed(e); !strings.Contains(name, "/") {
		return name
	}
	return d.path(e, d.root)
}

func (d *decoder) visual(e entry, defaults Visual) Visual {
	given := d.object(e, visualKeys)
	share := func(key string, fallback float64) float64 {
		number := d.number(given[key], fallback)
		if number > 1 {
			d.fail(given[key], key+" cannot be above 1", fmt.Sprintf("write a share, such as %v", fallback))
		}
		return number
	}
	visual := Visual{MinSSIM: share("minSsim", defaults.MinSSIM), MaxDifferent: share("maxDifferent", defaults.MaxDifferent)}
	for _, mask := range d.list(given["masks"], "a mask") {
		visual.Masks = append(visual.Masks, d.text(mask))
	}
	return visual
}

func (d *decoder) noteHostedAPI(settings map[string]entry) {
	var ignored []string
	for _, key := range hostedAPIKeys {
		if settings[key].given() {
			ignored = append(ignored, key)
		}
	}
	if len(ignored) > 0 {
		d.notices = append(d.notices,
			fmt.Sprintf("%s: ignoring %s, as s2c uses the Claude CLI only", d.doc.path, strings.Join(ignored, ", ")))
	}
}
