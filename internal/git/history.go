package git

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"s2c/internal/edit"
)

func (r *Repo) run(input string, args ...string) ([]byte, error) {
	command := exec.Command("git", append([]string{"--no-optional-locks"}, args...)...)
	command.Dir, command.Stdin = r.root, strings.NewReader(input)
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("git %s: %w", args[0], err)
	}
	return output, nil
}

// line returns what a query prints, or "" if git has no answer or is not installed.
func (r *Repo) line(args ...string) string {
	output, _ := r.run("", args...)
	return string(bytes.TrimSpace(output))
}

// Resolve returns the commit that a revision names, or "".
func (r *Repo) Resolve(revision string) string {
	return r.line("rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
}

// Stores reports whether a version of a file was ever staged, stashed or committed.
func (r *Repo) Stores(path string, text []byte) bool {
	id, err := r.run(string(text), "hash-object", "--stdin", "--path="+path)
	if err == nil {
		_, err = r.run("", "cat-file", "-e", string(bytes.TrimSpace(id)))
	}
	return err == nil
}

// Switch is a move from one branch to another.
type Switch struct {
	From string
	// Left and Arrived are the commits before and after it.
	Left, Arrived string
}

// LastSwitch returns the latest switch that the reflog holds. Without one it takes HEAD as just arrived at.
func (r *Repo) LastSwitch() Switch {
	entries := strings.Split(r.line("reflog", "show", "-n", "2000", "--format=%H %gs", "HEAD"), "\n")
	for i, entry := range entries[:len(entries)-1] {
		commit, subject, _ := strings.Cut(entry, " ")
		if move, ok := strings.CutPrefix(subject, "checkout: moving from "); ok {
			from, _, _ := strings.Cut(move, " ")
			left, _, _ := strings.Cut(entries[i+1], " ")
			return Switch{from, left, commit}
		}
	}
	return Switch{Arrived: r.Commit()}
}

// Changed returns the tracked paths, relative to the project, that differ between a commit and the work tree.
func (r *Repo) Changed(commit string) ([]string, error) {
	return r.paths("diff", "--name-only", "--no-renames", "--no-relative", "-z", commit, "--")
}

// Untracked returns the paths, relative to the project, that git neither tracks nor ignores.
func (r *Repo) Untracked() ([]string, error) {
	return r.paths("ls-files", "--others", "--exclude-standard", "--full-name", "-z", ":/")
}

func (r *Repo) paths(query ...string) (paths []string, err error) {
	output, err := r.run("", query...)
	prefix := r.line("rev-parse", "--show-prefix")
	for _, path := range strings.FieldsFunc(string(output), func(r rune) bool { return r == 0 }) {
		paths = append(paths, relative(prefix, path))
	}
	return paths, err
}

func relative(folder, path string) (up string) {
	for !strings.HasPrefix(path, folder) {
		folder = folder[:strings.LastIndexByte(strings.TrimSuffix(folder, "/"), '/')+1]
		up += "../"
	}
	return up + path[len(folder):]
}

// Show returns the files as a commit has them. Those that it lacks are left out.
func (r *Repo) Show(commit string, paths []string) (map[string][]byte, error) {
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !r.holds(path) })
	var request strings.Builder
	for _, path := range paths {
		fmt.Fprintf(&request, "%s:./%s\n", commit, path)
	}
	output, err := r.run(request.String(), "cat-file", "--batch", "--follow-symlinks")
	if err != nil {
		return nil, err
	}
	files, reader := map[string][]byte{}, bufio.NewReader(bytes.NewReader(output))
	for _, path := range paths {
		header, err := reader.ReadString('\n')
		if err != nil {
			return nil, fmt.Errorf("read %s from git: %w", path, err)
		}
		words := strings.Fields(header)
		size, err := strconv.Atoi(words[len(words)-1])
		if err != nil {
			continue // "missing"
		}
		body := make([]byte, size+1)
		if _, err := io.ReadFull(reader, body); err != nil {
			return nil, fmt.Errorf("read %s from git: %w", path, err)
		}
		if words[1] == "blob" {
			files[path] = r.asCheckedOut(path, body[:size])
		}
	}
	return files, nil
}

// asCheckedOut gives a blob its file's line ends, since on Windows git keeps LF and checks out CRLF.
func (r *Repo) asCheckedOut(path string, blob []byte) []byte {
	text, err := edit.Disk{Root: r.root}.Read(path)
	if err != nil || bytes.ContainsAny(blob, "\r\x00") {
		return blob
	}
	return bytes.ReplaceAll(blob, []byte("\n"), []byte(edit.Newline(text)))
}

// holds reports whether a path, relative to the project, lies inside the work tree.
func (r *Repo) holds(path string) bool {
	ups := strings.Count(path, "../")
	return !strings.Contains(path, "\n") && (ups == 0 || ups <= strings.Count(r.line("rev-parse", "--show-prefix"), "/"))
}
