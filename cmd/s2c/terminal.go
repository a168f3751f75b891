package main

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	stdsync "sync"
	"time"
	"unicode"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"github.com/go-json-experiment/json"
	"golang.org/x/term"

	"s2c/state"
)

// terminal is all output. Results go to stdout and logs to stderr; colour is dropped unless they are terminals.
type terminal struct {
	json, verbose, errorsOnly bool
	// namesMappings is true when there are several to tell apart.
	namesMappings bool

	out, log io.Writer
	// abovePrompt, while a prompt is open, prints a line without disturbing it.
	abovePrompt func(line string)
	mutex       stdsync.Mutex
	scanStarted time.Time
}

func newTerminal() *terminal {
	return &terminal{out: colorprofile.NewWriter(os.Stdout, os.Environ()), log: colorprofile.NewWriter(os.Stderr, os.Environ())}
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func canAsk() bool {
	return isTerminal(os.Stdin) && isTerminal(os.Stderr) && os.Getenv("TERM") != "dumb"
}

func (t *terminal) write(to io.Writer, file *os.File, line string) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.abovePrompt != nil && isTerminal(file) {
		t.abovePrompt(line)
	} else {
		_, _ = io.WriteString(to, line+"\n") // there is nowhere to report a closed output
	}
}

func (t *terminal) printf(format string, args ...any) {
	t.write(t.out, os.Stdout, fmt.Sprintf(format, args...))
}

// sayf prints a line, unless the output is JSON.
func (t *terminal) sayf(format string, args ...any) {
	if !t.json {
		t.printf(format, args...)
	}
}

// printRaw prints text that must keep every byte, such as a diff.
func (t *terminal) printRaw(text string) {
	t.write(os.Stdout, os.Stdout, strings.TrimSuffix(text, "\n"))
}

func (t *terminal) printJSON(value any) error {
	text, err := json.Marshal(value, state.Lenient())
	if err == nil {
		t.printRaw(string(text))
	}
	return err
}

func (t *terminal) logNotice(message string) {
	if !t.errorsOnly {
		t.write(t.log, os.Stderr, yellow("note: ")+harmless(message))
	}
}

func (t *terminal) logStep(step string) {
	if !t.errorsOnly {
		t.write(t.log, os.Stderr, faint("model: "+harmless(step)))
	}
}

func (t *terminal) logError(message string) {
	lines := strings.Split(strings.ReplaceAll(strings.TrimSpace(message), "\n\t", "\n  "), "\n")
	for i, line := range lines {
		lines[i] = harmless(line)
	}
	t.write(t.log, os.Stderr, red("error: ")+strings.Join(lines, "\n"))
}

// showProgress draws a count once a scan has gone on long enough to be noticed.
func (t *terminal) showProgress(done, total int) {
	const noticeable = 150 * time.Millisecond
	if t.scanStarted.IsZero() {
		t.scanStarted = time.Now()
	}
	if time.Since(t.scanStarted) > noticeable && isTerminal(os.Stderr) {
		line := fmt.Sprintf("reading files: %d of %d", done, total)
		if done == total {
			line = strings.Repeat(" ", len(line))
		}
		_, _ = fmt.Fprint(os.Stderr, line+"\r")
	}
	if done == total {
		t.scanStarted = time.Time{}
	}
}

// harmless keeps text from a design or a source file from acting on the terminal.
func harmless(text string) string {
	if !strings.ContainsFunc(text, unicode.IsControl) {
		return text
	}
	quoted := strconv.Quote(text)
	return strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`)
}

func green(text string) string  { return ansi.Style{}.ForegroundColor(ansi.Green).Styled(text) }
func yellow(text string) string { return ansi.Style{}.ForegroundColor(ansi.Yellow).Styled(text) }
func red(text string) string    { return ansi.Style{}.ForegroundColor(ansi.Red).Styled(text) }
func faint(text string) string  { return ansi.Style{}.Faint().Styled(text) }
func bold(text string) string   { return ansi.Style{}.Bold().Styled(text) }

// swatch draws a colour that is spelt in hex, and nothing for other text.
func swatch(text string) string {
	if len(text) != len("#RRGGBB") && len(text) != len("#RRGGBBAA") || strings.Trim(text, "0123456789ABCDEF") != "#" {
		return ""
	}
	return ansi.Style{}.ForegroundColor(ansi.HexColor(text[:7])).Styled("██") + " "
}
