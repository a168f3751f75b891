package config

import (
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/tailscale/hujson"
)

// decoder reads typed values out of a document. encoding/json cannot say where
// a fault lies, and lets duplicate and wrongly cased keys through.
//
// It keeps the first fault and carries on, so that callers check once, at the end.
type decoder struct {
	doc     *document
	root    string // the project root
	err     *Error
	notices []string
	// needsDesign is false for work on the code alone.
	needsDesign bool
}

// entry is a value in the document, with the key that messages call it by. The
// zero entry is a value that was left out, and decodes to the default.
type entry struct {
	key   string
	value *hujson.Value
}

func (e entry) given() bool { return e.value != nil }

func (d *decoder) fail(at entry, problem, fix string) {
	if d.err == nil {
		d.err = d.doc.errorAt(at.value.StartOffset, problem, fix)
	}
}

// disallow reports what pencil-sync passes over. In one of its files, which
// have to work unchanged, that is only a notice.
func (d *decoder) disallow(at entry, problem, fix string) {
	if !strings.Contains(filepath.Base(d.doc.path), "pencil-sync") {
		d.fail(at, problem, fix)
		return
	}
	d.notices = append(d.notices, d.doc.errorAt(at.value.StartOffset, problem, "it is ignored").Error())
}

// is reports whether e was given and has one of the kinds, which are spelt as in
// [hujson.Kind]. Any other kind is a fault.
func (d *decoder) is(e entry, kinds, description string) bool {
	if !e.given() {
		return false
	}
	kind := e.value.Value.Kind()
	if strings.ContainsRune(kinds, rune(kind)) {
		return true
	}
	d.fail(e, fmt.Sprintf("%s cannot be %s", e.key, describeKind(kind)), "write "+description)
	return false
}

func describeKind(kind hujson.Kind) string {
	switch kind {
	case '{':
		return "an object"
	case '[':
		return "a list"
	case '"':
		return "a string"
	case '0':
		return "a number"
	case 'n':
		return "null"
	default:
		return "a boolean"
	}
}

// object returns the members of e by key. A member that is null counts as left out.
func (d *decoder) object(e entry, keys []string) map[string]entry {
	if !d.is(e, "{", "an object in { }") {
		return nil
	}
	members := map[string]entry{}
	object := e.value.Value.(*hujson.Object)
	for i := range object.Members {
		member := &object.Members[i]
		key := member.Name.Value.(hujson.Literal).String()
		name := entry{key, &member.Name}
		if !slices.Contains(keys, key) {
			d.unknownKey(name, e.key, keys)
			continue
		}
		if members[key].given() {
			d.fail(name, fmt.Sprintf("%q appears twice in %s", key, e.key), "keep one")
		}
		members[key] = entry{key, &member.Value}
	}
	maps.DeleteFunc(members, func(_ string, member entry) bool { return member.value.Value.Kind() == 'n' })
	return members
}

func (d *decoder) unknownKey(name entry, parent string, keys []string) {
	problem := fmt.Sprintf("unknown key %q in %s", name.key, parent)
	key, alike := nearest(name.key, keys)
	switch home := homeOfKey(name.key); {
	case home != "":
		d.disallow(name, problem, "move it to "+home)
	case alike:
		d.fail(name, problem, fmt.Sprintf("did you mean %q?", key))
	default:
		d.disallow(name, problem, fmt.Sprintf("remove it (the nearest key is %q)", key))
	}
}

// list returns the items of e, which messages call by itemName.
func (d *decoder) list(e entry, itemName string) []entry {
	if !d.is(e, "[", "a list in [ ]") {
		return nil
	}
	elements := e.value.Value.(*hujson.Array).Elements
	items := make([]entry, len(elements))
	for i := range elements {
		items[i] = entry{itemName, &elements[i]}
	}
	return items
}

func (d *decoder) text(e entry) string {
	if !d.is(e, `"`, "a string in double quotes") {
		return ""
	}
	return e.value.Value.(hujson.Literal).String()
}

func (d *decoder) boolean(e entry) bool {
	return d.is(e, "tf", "true or false") && e.value.Value.(hujson.Literal).Bool()
}

func (d *decoder) number(e entry, fallback float64) float64 {
	if !d.is(e, "0", "a number, without quotes") {
		return fallback
	}
	number := e.value.Value.(hujson.Literal).Float()
	if number < 0 {
		d.fail(e, e.key+" cannot be negative", "write 0 or more")
	}
	return number
}

func (d *decoder) integer(e entry, fallback int) int {
	number := d.number(e, float64(fallback))
	if number != math.Trunc(number) || number > math.MaxInt32 {
		d.fail(e, fmt.Sprintf("%s cannot be %v", e.key, number), fmt.Sprintf("write a whole number up to %d", math.MaxInt32))
	}
	return int(number)
}

// choice returns one of choices, or "" when e was left out.
func choice[T ~string](d *decoder, e entry, choices []T) T {
	value := T(d.text(e))
	if value != "" && !slices.Contains(choices, value) {
		problem, fix := describeBadChoice(e.key, value, choices)
		d.fail(e, problem, fix)
	}
	return value
}

// slashed returns a path or a glob with forward slashes.
func (d *decoder) slashed(e entry) string {
	text := d.text(e)
	// In JSON, "src\theme.css" holds a tab.
	if strings.ContainsFunc(text, unicode.IsControl) {
		d.fail(e, e.key+" holds a control character", `separate folders with / or \\`)
	}
	return strings.ReplaceAll(text, `\`, "/")
}

// path returns e as an absolute path, or "" when it was left out or is empty.
func (d *decoder) path(e entry, base string) string {
	path := d.slashed(e)
	if path == "" {
		return ""
	}
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		home, err := os.UserHomeDir()
		if err != nil {
			d.fail(e, fmt.Sprintf("cannot expand ~ (%v)", err), "write the path in full")
		}
		return resolve(home, rest)
	}
	return resolve(base, path)
}

// projectPath is path for the places that must lie inside the project.
func (d *decoder) projectPath(e entry) string {
	path := d.path(e, d.root)
	if path != "" && !within(d.root, path) {
		d.fail(e, e.key+" lies outside the project", "choose a path in "+d.root+", or move this file up")
	}
	return path
}
