package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"s2c/internal/config"
	"s2c/sync"
)

// app holds what every command shares: the global flags and the terminal.
type app struct {
	configPath string
	// started is true once the command line has been accepted.
	started bool
	// load is how the command finds its configuration.
	load config.Loader
	*terminal
}

func newApp() *app { return &app{load: config.Load, terminal: newTerminal()} }

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:              "s2c",
		Short:            "Keep a Pencil design and the code that implements it in step, both ways",
		Version:          version(),
		SilenceErrors:    true,
		SilenceUsage:     true,
		PersistentPreRun: func(*cobra.Command, []string) { a.started = true },
	}
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return sync.UsageError(err.Error() + "; see `" + command.CommandPath() + " --help`")
	})
	root.Flags().BoolP("version", "V", false, "print the version")
	flags := root.PersistentFlags()
	flags.StringVarP(&a.configPath, "config", "c", "", "the config `file` (default: the nearest, or none)")
	flags.BoolVarP(&a.verbose, "verbose", "v", false, "also show what needs no edit, and every detail")
	flags.BoolVar(&a.json, "json", false, "print JSON")
	root.AddCommand(
		a.initCommand(), a.syncCommand(), a.watchCommand(), a.statusCommand(), a.checkCommand(), a.linkCommand(),
		a.doctorCommand(), a.mcpCommand(), a.queueCommand(), a.demoCommand(),
	)
	// These work in a project that has no design too.
	for _, command := range []*cobra.Command{a.runCommand(), a.verifyCommand(), a.applyCommand(), a.undoCommand(), a.logCommand(), a.reportCommand()} {
		command.PreRun = func(*cobra.Command, []string) { a.load = config.LoadCode }
		root.AddCommand(command)
	}
	a.addCompletions(root)
	return root
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "development build"
}

// readConfig is loadConfig with nothing printed.
func (a *app) readConfig() (*config.Config, error) { return a.readConfigWith(a.load) }

func (a *app) readConfigWith(load config.Loader) (*config.Config, error) {
	workDir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	return load(workDir, a.configPath)
}

func (a *app) loadConfig() (*config.Config, error) {
	cfg, err := a.readConfig()
	if err != nil {
		return nil, err
	}
	a.verbose = a.verbose || cfg.Settings.LogLevel == "debug"
	a.errorsOnly = cfg.Settings.LogLevel == "error" && !a.verbose
	a.namesMappings = len(cfg.Mappings) > 1
	for _, notice := range cfg.Notices {
		a.logNotice(notice)
	}
	return cfg, nil
}

func (a *app) openEngine() (*sync.Engine, error) {
	cfg, err := a.loadConfig()
	if err != nil {
		return nil, err
	}
	collectSeldom()
	engine := sync.New(cfg)
	engine.Progress, engine.Tell = a.showProgress, a.logStep
	return engine, nil
}

// collectSeldom is for a short pass, of which collecting garbage would be a good part. The first
// collection comes at 64 MB, which most never reach, and the others when the heap is 2.5 times what was live.
func collectSeldom() {
	debug.SetGCPercent(1600)
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, 150)
}

func addMappingFlag(command *cobra.Command, id *string) {
	command.Flags().StringVarP(id, "mapping", "m", "", "only the mapping with this `id`")
}

func addNoAgentFlag(command *cobra.Command, noAgent *bool) {
	command.Flags().BoolVar(noAgent, "no-agent", false, "never call a model")
}
