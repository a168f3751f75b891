package config

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

const pencilSyncFile = `{
  "version": 1,
  "mappings": [{
    "id": "shop",
    "penFile": "../designs/shop.pen",
    "codeDir": ".\\web\\src\\",
    "codeGlobs": ["ui/**/*.tsx"],
    "direction": "pen-to-code",
    "penScreens": ["Cart"],
    "framework": "unknown",
    "styling": "unknown",
    "styleFiles": ["styles\\theme.css", "../tailwind.config.ts"],
  }],
  "settings": {
    "debounceMs": 0,
    "model": "opus",
    "maxBudgetUsd": 0,
    "conflictStrategy": "auto-merge",
    "stateFile": ".pencil-sync/state.json",
    "logLevel": "warn",
    "mcpConfigPath": "~/.mcp.json",
    "provider": "anthropic", "aiProvider": "anthropic", "apiKey": "${KEY}", "apiBaseUrl": "https://example.com",
  },
}`

func TestPencilSyncFile(t *testing.T) {
	home := t.TempDir()
	setHome(t, home)
	root := newProject(t, tree{"pencil-sync.config.json": pencilSyncFile, "package.json": nextApp})
	at := func(path string) string { return filepath.Join(root, path) }

	expectEqual(t, "config", mustLoad(t, root), &Config{
		Version: 1,
		Path:    at("pencil-sync.config.json"),
		Dir:     root,
		Mappings: []Mapping{{
			ID:             "shop",
			PenFile:        at("../designs/shop.pen"),
			CodeDir:        at("web/src"),
			CodeGlobs:      []string{"ui/**/*.tsx"},
			Direction:      PenToCode,
			PenScreens:     []string{"Cart"},
			Framework:      unknown,
			Styling:        unknown,
			StyleFiles:     []string{at("web/src/styles/theme.css"), at("web/tailwind.config.ts")},
			TailwindConfig: at("web/tailwind.config.ts"),
		}},
		Settings: Settings{
			Model: "opus", MaxDailyUsd: 5, ModelTimeoutMs: 300_000, Visual: Visual{MinSSIM: 0.92, MaxDifferent: 0.03},
			ConflictStrategy: AutoMerge,
			StateFile:        at(".pencil-sync/state.json"),
			LogLevel:         "warn",
			MCPConfigPath:    filepath.Join(home, ".mcp.json"),
		},
		Notices: []string{
			at("pencil-sync.config.json") + ": ignoring provider, aiProvider, apiKey, apiBaseUrl, as s2c uses the Claude CLI only",
		},
	})
}

func TestWhatPencilSyncPassesOverIsOnlyANotice(t *testing.T) {
	root := newProject(t, tree{".pencil-sync.json": `{"_comment": "", "mappings": [
{"penFile": "a.pen", "styleFiles": ["../theme.css"]}]}`})
	config := mustLoad(t, root)
	expectEqual(t, "notices", config.Notices, []string{
		config.Path + `:1:2: unknown key "_comment" in the configuration; it is ignored`,
		config.Path + ":2:37: this style file lies outside the project; it is ignored",
	})

	writeTree(t, root, tree{".pencil-sync.json": `{"mappings": [{"penFile": "a.pen", "styleFile": []}]}`})
	_, err := Load(root, "")
	expectError(t, err, `did you mean "styleFiles"?`)
}

// withSettings returns a file whose second line is members of "settings".
func withSettings(members string) string {
	return `{"mappings": [{"penFile": "a.pen"}], "settings": {` + "\n" + members + "}}"
}

func TestHandOver(t *testing.T) {
	root := newProject(t, tree{FileName: withSettings(`"handOver": true, "wakeTmux": "work:1.0"`)})
	settings := mustLoad(t, root).Settings
	expectEqual(t, "handOver", settings.HandOver, true)
	expectEqual(t, "wakeTmux", settings.WakeTmux, "work:1.0")
}

func TestPoll(t *testing.T) {
	root := newProject(t, tree{FileName: withSettings(`"poll": true`)})
	expectEqual(t, "poll", mustLoad(t, root).Settings.Poll, true)
}

func TestFaultsAtTheTop(t *testing.T) {
	expectFault(t, `[]`, "1:1: the configuration cannot be a list")
	expectFault(t, `{}`, "1:1: there are no mappings")
	expectFault(t, `{"mappings": []}`, "1:14: there are no mappings")
	expectFault(t, `{"mappings": {}}`, "1:14: mappings cannot be an object")
	expectFault(t, `{"mapping": []}`, `1:2: unknown key "mapping" in the configuration; did you mean "mappings"?`)
	expectFault(t, `{"penFile": ""}`, `1:2: unknown key "penFile" in the configuration; move it to an item of "mappings"`)
	expectFault(t, `{"poll": true}`, `1:2: unknown key "poll" in the configuration; move it to "settings"`)
	expectFault(t, `{"version": 2}`, "1:13: version 2 is unknown")
}

func TestFaultsInSettings(t *testing.T) {
	for members, want := range map[string]string{
		`"debounce": 1`:                  `2:1: unknown key "debounce" in settings; did you mean "debounceMs"?`,
		`"maxBudgetUSD": 1`:              `2:1: unknown key "maxBudgetUSD" in settings; did you mean "maxBudgetUsd"?`,
		`"zzzll": 1`:                     `2:1: unknown key "zzzll" in settings; remove it (the nearest key is "poll")`,
		`"version": 1`:                   `2:1: unknown key "version" in settings; move it to the top level`,
		`"poll": null, "poll": true`:     `2:15: "poll" appears twice in settings`,
		`"poll": 1`:                      "2:9: poll cannot be a number; write true or false",
		`"model": false`:                 "2:10: model cannot be a boolean",
		`"debounceMs": "5"`:              "2:15: debounceMs cannot be a string",
		`"debounceMs": 0.5`:              "2:15: debounceMs cannot be 0.5",
		`"debounceMs": 1e30`:             "2:15: debounceMs cannot be 1e+30",
		`"maxBudgetUsd": -1`:             "2:17: maxBudgetUsd cannot be negative",
		`"conflictStrategy": "pen_wins"`: `2:21: conflictStrategy cannot be "pen_wins"; did you mean "pen-wins"?`,
		`"logLevel": "verbose"`:          `2:13: logLevel cannot be "verbose"; use one of debug, info, warn, error`,
		`"stateFile": "../state.json"`:   "2:14: stateFile lies outside the project",
		`"stateFile": "."`:               "2:14: stateFile is the project folder",
	} {
		expectFault(t, withSettings(members), want)
	}
}

func TestAPIKeyIsNeverShown(t *testing.T) {
	for _, members := range []string{
		`"apiKey": "sk-SECRET"`,
		`"apiKey": sk-SECRET`,
		`"apiKey": "sk-SECRET\x"`,
		`"apiKey": "sk-SECRET` + "\n" + `, "model": "opus"`,
		`"apiKey": ["sk-SECRET"]`,
		`"apikey": "sk-SECRET"`,
		`"apiKey": "sk-SECRET", "apiKey": "sk-SECRET"`,
		`"apiBaseUrl": "https://sk-SECRET@example.com"`,
	} {
		config, err := Load(newProject(t, tree{FileName: withSettings(members)}), "")
		if shown := fmt.Sprint(config, err); strings.Contains(shown, "SECRET") {
			t.Errorf("%s shows the key: %s", members, shown)
		}
	}
}
