package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"s2c/internal/config"
	"s2c/internal/edit"
	"s2c/internal/prose"
	"s2c/internal/report"
	"s2c/sync"
)

func (a *app) checkCommand() *cobra.Command {
	request := sync.Request{DryRun: true, Inspect: true, Stateless: true}
	annotate := os.Getenv("GITHUB_ACTIONS") == "true"
	var page pageOptions
	command := &cobra.Command{
		Use:   "check",
		Short: "Fail if design and code disagree; for CI, and needs no state",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return a.runCheck(command.Context(), request, annotate, page)
		},
	}
	command.Flags().BoolVar(&annotate, "github", annotate, "also print GitHub annotations; the default under GitHub Actions")
	command.Flags().BoolVar(&page.wanted, "html", false, "also write the drift as an HTML page; --open and -o imply it")
	addPageFlags(command, &page)
	addMappingFlag(command, &request.Mapping)
	return command
}

func (a *app) runCheck(ctx context.Context, request sync.Request, annotate bool, page pageOptions) error {
	cfg, err := a.loadConfig()
	if err != nil {
		return err
	}
	report, err := sync.New(cfg).Sync(ctx, request)
	if err != nil {
		return err
	}
	if a.logTroubles(report); a.json {
		if err := a.printJSON(report); err != nil {
			return err
		}
	} else {
		a.printCheck(report)
		for _, drift := range report.Drifted {
			if annotate {
				a.printRaw(annotation(drift, cfg.Dir))
			}
		}
	}
	if page != (pageOptions{}) {
		if err := a.saveDriftPage(cfg, page, report); err != nil {
			return err
		}
	}
	if report.Drift > 0 {
		return exitFailed
	}
	return statusOf(report)
}

func (t *terminal) saveDriftPage(cfg *config.Config, options pageOptions, found *sync.Report) error {
	path, err := savePage(cfg, options.output, "drift", func(w io.Writer) error { return report.Drift(w, found) })
	if err != nil {
		return err
	}
	if t.json { // stdout holds one object
		t.logNotice("the page is " + path)
	} else {
		t.printf("The page is %s", harmless(path))
	}
	t.openPage(options, path)
	return nil
}

func (t *terminal) printCheck(report *sync.Report) {
	heading := ""
	for _, drift := range report.Drifted {
		if screen := cmp.Or(drift.Screen, "Tokens"); screen != heading {
			heading = screen
			t.printf("%s", bold(harmless(screen)))
		}
		drift.Subject = strings.TrimPrefix(drift.Subject, drift.Screen+" › ")
		t.printf("  %s", t.driftLine(drift))
	}
	t.printCoverage(report.Coverage)
	if report.Drift > 0 {
		t.printf("%s between design and code.", prose.Count(report.Drift, "difference"))
	} else if len(report.Problems) == 0 {
		t.printf("Design and code agree.")
	}
}

// annotation is a GitHub workflow command, whose paths start at the repository.
func annotation(drift sync.Drift, root string) string {
	file := edit.Disk{Root: cmp.Or(os.Getenv("GITHUB_WORKSPACE"), root)}.Rel(filepath.Join(root, drift.File))
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer(":", "%3A", ",", "%2C")
	message := fmt.Sprintf("%s %s: the design says %s, and the code %s", drift.Subject, drift.Property, spell(drift.Design), spell(drift.Code))
	return fmt.Sprintf("::error file=%s,line=%d,title=Design drift::%s", property.Replace(data.Replace(file)), drift.Line, data.Replace(message))
}
