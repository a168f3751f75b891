package verify

import (
	"io"
	"slices"

	"s2c/internal/config"
	"s2c/internal/lazy"
)

// The names of the project's own checks.
const (
	typecheck = "typecheck"
	lint      = "lint"
	build     = "build"
)

// Step is one of the project's own checks.
type Step struct {
	Name string
	// Command is a line for the shell.
	Command string
	// Dir is where it runs, relative to the project root and with forward slashes.
	Dir string
	// Echo, if set, gets the output as it comes.
	Echo io.Writer

	// script is what Command comes down to.
	script string
	// needsModules is true when it is of no use without installed dependencies.
	needsModules bool
	// obstacle is why it must not be run, if so.
	obstacle string
	// isDevServer and hasOddPlugins count towards [Step.NeedsOwnPackages].
	isDevServer, hasOddPlugins bool
}

var (
	typecheckScripts = []string{"typecheck", "type-check", "check-types", "check:types", "lint:types", "test:types", "types:check", "tsc"}
	checksTypes      = lazy.Regexp(`\b(tsc|tsgo|svelte-check|astro check|type-?check)\b`)
	// plainTSC checks only the files that tsconfig.json itself lists.
	plainTSC = lazy.Regexp(`^(vue-)?tsc( --(noEmit|pretty|skipLibCheck))*$`)
	installs = lazy.Regexp(`\b(npm|pnpm|yarn|bun) +(install|i|ci|add|update|upgrade|dlx)(\s|$|[;&|])|\byarn *($|[;&|])`)
	watches  = lazy.Regexp(`\s--watch(\s|$)|tsc\b[^&|;]*\s-w\b`)
)

// Steps returns the checks that a project has: those configured, and for the rest
// those of the nearest package.json from codeDir up to root. Both are absolute.
func Steps(root, codeDir string, configured config.Checks) (steps []Step) {
	pkg := nearestPackage(root, codeDir)
	add := func(name string, command *string, detected Step) {
		if command != nil {
			detected = Step{Command: *command, Dir: ".", script: *command}
		}
		if detected.Name, detected.hasOddPlugins = name, pkg.hasOddPlugins(); detected.Command != "" {
			steps = append(steps, detected)
		}
	}
	add(typecheck, configured.Typecheck, pkg.typecheck())
	add(lint, configured.Lint, pkg.firstScript("lint", "lint:check", "check:lint", "eslint"))
	add(build, configured.Build, pkg.firstScript("build"))
	return steps
}

// LackingSteps returns a check for each kind of step that is not among steps.
func LackingSteps(steps []Step) (checks []Check) {
	for _, name := range []string{typecheck, lint, build} {
		if !slices.ContainsFunc(steps, func(s Step) bool { return s.Name == name }) {
			checks = append(checks, Check{Name: name, Status: Skipped, Lacking: true, Findings: []string{"the project has none"}})
		}
	}
	return checks
}

// firstScript returns the step for the first of the scripts that the package has and that comes to an end.
func (p nodePackage) firstScript(names ...string) Step {
	i := slices.IndexFunc(names, func(name string) bool { return p.script(name) != "" && !watches().MatchString(p.script(name)) })
	if i < 0 {
		return Step{}
	}
	step := Step{Command: p.manager() + " run " + names[i], Dir: p.dir, script: p.expanded(names[i]), needsModules: p.hasDependencies()}
	if installs().MatchString(step.script) {
		step.obstacle = "the " + names[i] + " script installs packages; set settings.checks to a command that does not"
	}
	return step
}

func (p nodePackage) typecheck() Step {
	names := typecheckScripts
	if checksTypes().MatchString(p.expanded("check")) { // or else it is a formatter or a linter
		names = append(slices.Clone(names), "check")
	}
	tsconfig := p.json(p.dir, "tsconfig.json")
	files := tsconfig.Get("files")
	onlyRefers := len(tsconfig.Get("references").Children()) > 0 && len(tsconfig.Get("include").Children()) == 0 && files != nil && len(files.Children()) == 0
	if step := p.firstScript(names...); step.Command != "" && (!onlyRefers || !plainTSC().MatchString(step.script)) {
		return step
	}
	flags := " --noEmit"
	if onlyRefers {
		flags = " --build --force"
	}
	command := ""
	switch {
	case tsconfig == nil:
	case p.has("svelte-check") && p.has("@sveltejs/kit"):
		command = "svelte-kit sync && svelte-check"
	case p.has("svelte-check"):
		command = "svelte-check"
	case p.has("@astrojs/check"):
		command = "astro check"
	case p.has("vue-tsc"):
		command = "vue-tsc" + flags
	case p.has("typescript") && !p.has("vue"): // tsc cannot follow an import of a .vue file
		command = "tsc" + flags
	}
	return Step{Command: command, Dir: p.dir, script: command, needsModules: true}
}
