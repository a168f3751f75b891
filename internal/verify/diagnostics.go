package verify

import (
	"io/fs"
	"path"
	"regexp"
	"strconv"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/lazy"
	"s2c/internal/prose"
)

// diagnostic is one complaint of a tool about a file.
type diagnostic struct {
	file, line, message string
	// code is the text of the line, which tells it from others like it after lines have shifted.
	code string
}

func (d diagnostic) String() string {
	return strings.TrimSuffix(d.file+":"+d.line, ":") + ": " + d.message
}

var number = lazy.Regexp(`\b\d+(\.\d+)?`)

// gist is what stays the same when code moves: messages quote lines, counts and timings too.
func (d diagnostic) gist() string { return d.file + ": " + number().ReplaceAllString(d.message, "#") }

func (d diagnostic) gistAndCode() string { return d.gist() + "\n" + d.code }

// readCode fills in each diagnostic's code, where the disk has it.
func readCode(disk edit.Disk, diagnostics []diagnostic) {
	files := map[string][]string{}
	for i, d := range diagnostics {
		if _, isRead := files[d.file]; !isRead && fs.ValidPath(d.file) {
			text, _ := disk.Read(d.file)
			files[d.file] = strings.Split(string(text), "\n")
		}
		if line, _ := strconv.Atoi(d.line); 0 < line && line <= len(files[d.file]) {
			diagnostics[i].code = prose.Line(files[d.file][line-1])
		}
	}
}

// format compiles a pattern in which FILE and LINE stand for their groups.
func format(pattern string) *regexp.Regexp {
	return regexp.MustCompile("(?m)" + strings.NewReplacer(
		"FILE", `(?P<file>(?:[A-Za-z]:)?[^\s:"'|│>][^:"|│\n]*?\.[A-Za-z]\w*)`,
		"LINE", `(?P<line>\d+)`,
		"MESSAGE", `(?P<message>\S.*)`,
	).Replace(pattern))
}

// formats are the shapes in which tools name a file along with each complaint.
var formats = []*regexp.Regexp{
	format(`^FILE\(LINE,\d+\): MESSAGE`),                                      // tsc, vue-tsc
	format(`^FILE:LINE:\d+(?: -|:) MESSAGE`),                                  // tsc --pretty, astro check, esbuild
	format(`^FILE:LINE:\d+\n(?P<message>(?:Error|Warn|Type error): .*)`),      // svelte-check, next build
	format(`^\d+ (?:ERROR|WARNING) "FILE" LINE:\d+ MESSAGE`),                  // svelte-check --output machine
	format(`^FILE(?::LINE:\d+)? (?P<message>[a-z][\w/]*) .*━+\n\s+\S (\S.*)`), // biome
	format(`^ *(?:[x!×⚠] )?MESSAGE\n +(?:,-|╭─)\[ ?FILE:LINE:\d+ ?\]`),        // oxlint, rolldown, swc
	format(`^\[(?P<message>warn)\] FILE$`),                                    // prettier --check
}

// A listing names a file once, and then its complaints: ESLint's stylish, next lint and stylelint.
var (
	listingHead = format(`^FILE\n *\d+:\d+ `)
	listingRow  = format(`^ *LINE:\d+ +MESSAGE`)
)

// diagnosticsIn returns the diagnostics in the output of a step that ran in a folder of the project.
func diagnosticsIn(output, dir string) (found []diagnostic) {
	add := func(file string, pattern *regexp.Regexp, match []string) {
		d := diagnostic{}
		for i, name := range pattern.SubexpNames()[1:] {
			switch name {
			case "file":
				file = match[i+1]
			case "line":
				d.line = match[i+1]
			default:
				d.message += " " + match[i+1]
			}
		}
		d.file, d.message = path.Join(dir, strings.ReplaceAll(file, `\`, "/")), prose.Line(d.message)
		found = append(found, d)
	}
	for _, pattern := range formats {
		for _, match := range pattern.FindAllStringSubmatch(output, -1) {
			add("", pattern, match)
		}
	}
	heads := listingHead.FindAllStringSubmatchIndex(output, -1)
	for i, head := range heads {
		end := len(output)
		if i+1 < len(heads) {
			end = heads[i+1][0]
		}
		for _, match := range listingRow.FindAllStringSubmatch(output[head[3]:end], -1) {
			add(output[head[2]:head[3]], listingRow, match)
		}
	}
	return found
}
