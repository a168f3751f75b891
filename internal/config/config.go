// Package config says which design is kept in step with which code, and how.
//
// Start at [Load], which reads s2c's or pencil-sync's file, or works the answer
// out from the project when there is none. [Survey], [Findings.Propose] and
// [Render] are the steps that write a new file.
//
// The struct tags in this file are the source of config.schema.json.
package config

// FileName is the name of s2c's own configuration file.
const FileName = "s2c.config.json"

// LocalDir is the folder, in the project root, that holds local state.
const LocalDir = ".s2c"

// formatVersion is the only version of the file format so far.
const formatVersion = 1

// Config is a project's configuration. As [Load] returns it, every path is
// absolute and clean, and every default is filled in.
type Config struct {
	Version  int       `json:"version,omitempty" jsonschema:"Version of this file's format."`
	Mappings []Mapping `json:"mappings,omitempty" jsonschema:"Each design and the code that implements it."`
	Settings Settings  `json:"settings,omitzero" jsonschema:"Options for all mappings."`

	// Path is the file that was read, or "" when the project has none.
	Path string `json:"-"`
	// Dir is the project root: the file's folder, and the parent of [LocalDir].
	Dir string `json:"-"`
	// Notices tell the user which parts of the file are ignored, and why.
	Notices []string `json:"-"`
}

// Mapping pairs one design with one folder of code.
type Mapping struct {
	ID         string    `json:"id,omitempty" jsonschema:"Name of the mapping in output and for -m. Defaults to the design's file name."`
	PenFile    string    `json:"penFile,omitempty" jsonschema:"The .pen design, relative to this file. It may lie outside the project. Only run and verify do without."`
	CodeDir    string    `json:"codeDir,omitempty" jsonschema:"The source folder, relative to this file and inside the project. Detected when left out."`
	CodeGlobs  []string  `json:"codeGlobs,omitempty" jsonschema:"The source files, as globs relative to codeDir. Chosen for the framework when left out."`
	Direction  Direction `json:"direction,omitempty" jsonschema:"Which way changes flow."`
	PenScreens []string  `json:"penScreens,omitempty" jsonschema:"The top-level frames to sync, by name or id in any letter case. All of them when left out."`
	Framework  string    `json:"framework,omitempty" jsonschema:"The code's framework. Detected when left out."`
	Styling    string    `json:"styling,omitempty" jsonschema:"How the code is styled. Detected when left out."`
	StyleFiles []string  `json:"styleFiles,omitempty" jsonschema:"The only stylesheets to search for tokens, and the Tailwind config, relative to codeDir."`

	// TailwindConfig is the tailwind.config.* among StyleFiles, or else the
	// nearest from CodeDir up to the project root, or "" when there is none.
	TailwindConfig string `json:"-"`
}

// HasDesign is false only for a mapping of [LoadCode].
func (m Mapping) HasDesign() bool { return m.PenFile != "" }

// Settings are the options that all mappings share.
type Settings struct {
	DebounceMs       int      `json:"debounceMs,omitempty" jsonschema:"Milliseconds that model work waits for more saves."`
	Model            string   `json:"model,omitempty" jsonschema:"The Claude model."`
	MaxBudgetUsd     float64  `json:"maxBudgetUsd,omitempty" jsonschema:"The most that one process may spend on the model, in US dollars. 0 means no calls."`
	MaxDailyUsd      float64  `json:"maxDailyUsd,omitempty" jsonschema:"The most that all processes may spend on this project in one day, in US dollars."`
	ModelTimeoutMs   int      `json:"modelTimeoutMs,omitempty" jsonschema:"Milliseconds after which one model call is stopped."`
	PromptDir        string   `json:"promptDir,omitempty" jsonschema:"A folder of templates that replace the built-in prompts of the same name."`
	Checks           Checks   `json:"checks,omitzero" jsonschema:"The commands that a model's edit must pass. Detected from package.json when left out."`
	Browser          string   `json:"browser,omitempty" jsonschema:"The Chrome, Chromium or Edge that loads edited pages, as a path or a command, or off for no such check. Found when left out."`
	Visual           Visual   `json:"visual,omitzero" jsonschema:"How a page is compared with a design image."`
	ConflictStrategy Strategy `json:"conflictStrategy,omitempty" jsonschema:"Who wins when both sides changed the same thing."`
	StateFile        string   `json:"stateFile,omitempty" jsonschema:"Where the last synced state is kept, relative to this file and inside the project."`
	LogLevel         string   `json:"logLevel,omitempty" jsonschema:"The least severe messages to log."`
	MCPConfigPath    string   `json:"mcpConfigPath,omitempty" jsonschema:"The MCP configuration that names the Pencil server, through which the model then writes to the design."`
	Poll             bool     `json:"poll,omitempty" jsonschema:"Watch by polling, for file systems that send no events."`
	HandOver         bool     `json:"handOver,omitempty" jsonschema:"Leave the overlay's model work in the queue, for your own agent session."`
	WakeTmux         string   `json:"wakeTmux,omitempty" jsonschema:"The tmux pane whose idle Claude Code session is told of handed-over work, or auto to find it. Off when left out."`
}

// Checks are the project's own commands. Nil means detect it, and "" turns it off.
type Checks struct {
	Typecheck *string `json:"typecheck,omitempty" jsonschema:"The type check, as a shell command run in the project root. An empty string turns it off."`
	Lint      *string `json:"lint,omitempty" jsonschema:"The linter, likewise."`
	Build     *string `json:"build,omitempty" jsonschema:"The build, likewise."`
}

// NoBrowser is the [Settings.Browser] that turns the browser check off.
const NoBrowser = "off"

// Visual says how alike a page and a design image must be.
type Visual struct {
	MinSSIM      float64  `json:"minSsim,omitempty" jsonschema:"The least structural similarity, where 1 is identical."`
	MaxDifferent float64  `json:"maxDifferent,omitempty" jsonschema:"The greatest share of pixels that may differ strongly, from 0 to 1."`
	Masks        []string `json:"masks,omitempty" jsonschema:"CSS selectors of what is left out of the comparison, such as a clock."`
}

// defaultSettings returns the settings of a project that sets none.
func defaultSettings(root string) Settings {
	return Settings{
		DebounceMs:       2000,
		Model:            "claude-sonnet-4-6",
		MaxBudgetUsd:     0.5,
		MaxDailyUsd:      5,
		ModelTimeoutMs:   300_000,
		Visual:           Visual{MinSSIM: 0.92, MaxDifferent: 0.03},
		ConflictStrategy: Prompt,
		StateFile:        resolve(root, LocalDir+"/state.json"),
		LogLevel:         "info",
	}
}
