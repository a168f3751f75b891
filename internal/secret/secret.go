// Package secret keeps what looks like a credential out of text that leaves the machine. Start at [Masks].
package secret

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"s2c/internal/lazy"
)

const (
	maskPrefix = "S2C_MASKED_"
	name       = `(?i:secret|password|passwd|token|(?:api|access|private)[_-]?key)\w*["']?\s*[:=]\s*`
)

// credential matches what may be one in a line of source, or of a tool's output. The one group that
// matches is the secret part, which has no character that JSON would escape.
var credential = lazy.Regexp(strings.Join([]string{
	`\b((?:sk-|[sr]k_live_|[sr]k_test_|whsec_|gh[pousr]_|github_pat_|glpat-|npm_|hf_|sbp_|sb_secret_|xox[a-z]-|AKIA|ASIA|AIza|SG\.|eyJ)[\w.-]{16,})`,
	`://[\w.%-]*:([\w.%!*+~=-]{6,})@`,
	`(?:hooks\.slack\.com/services|/api/webhooks)/([\w/-]{16,})`,
	name + `["'\x60]` + withDigit(`[\w+/=.!#%*@-]`) + `["'\x60]`,
	name + withDigit(`[\w+/=!%*@-]`) + `\s*$`, // as in YAML or a Dockerfile
	`Bearer ([\w+/=.-]{16,})`,
	`([A-Za-z0-9+/]{64,})`, // a line of a private key
}, "|"))

func withDigit(char string) string {
	return `(` + char + `*\d` + char + `{7,}|` + char + `{7,}\d` + char + `*)`
}

// cues are words of which a line with a credential has one, if it has no long run of a key's characters.
var cues = []string{"secret", "passw", "token", "key", "://"}

var mask = lazy.Regexp(maskPrefix + `\d+_`)

// Masks stand in for credentials, each for the same one in every text. A wrong guess
// costs nothing, as [Masks.Restore] puts each back. The zero value is ready.
type Masks struct{ maskOf, secretOf map[string]string }

// Hide masks the credentials in texts, in place. One that is unlike a word is also masked wherever else it occurs.
func (m *Masks) Hide(texts ...*string) {
	for _, text := range texts {
		var hidden strings.Builder
		for line := range strings.Lines(*text) {
			hidden.WriteString(m.hideIn(line))
		}
		*text = hidden.String()
	}
	var pairs []string
	for _, secret := range slices.SortedFunc(maps.Keys(m.maskOf), func(a, b string) int { return len(b) - len(a) }) {
		if len(secret) >= 16 || hasDigit(secret) {
			pairs = append(pairs, secret, m.maskOf[secret])
		}
	}
	elsewhere := strings.NewReplacer(pairs...)
	for _, text := range texts {
		*text = elsewhere.Replace(*text)
	}
}

func (m *Masks) hideIn(line string) string {
	if !isSuspect(line) {
		return line
	}
	var hidden strings.Builder
	from := 0
	for _, match := range credential().FindAllStringSubmatchIndex(line, -1) {
		group := match[2+slices.IndexFunc(match[2:], func(at int) bool { return at >= 0 }):]
		secret := line[group[0]:group[1]]
		// A prompt may quote an earlier answer, and a path can be as long as a key.
		if isPath := len(secret) >= 64 && !hasDigit(secret); !isPath && !strings.Contains(secret, maskPrefix) {
			hidden.WriteString(line[from:group[0]] + m.maskFor(secret))
			from = group[1]
		}
	}
	return hidden.String() + line[from:]
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

// isSuspect spares most lines of a project the pattern, which is slow.
func isSuspect(line string) bool {
	run := 0
	for _, c := range []byte(line) {
		if run++; c <= ' ' || strings.IndexByte(`"'(),:;<>[]{}`, c) >= 0 {
			run = 0
		} else if run >= 16 {
			return true
		}
	}
	line = strings.ToLower(line)
	return slices.ContainsFunc(cues, func(cue string) bool { return strings.Contains(line, cue) })
}

func (m *Masks) maskFor(secret string) string {
	if m.maskOf == nil {
		m.maskOf, m.secretOf = map[string]string{}, map[string]string{}
	}
	if m.maskOf[secret] == "" {
		next := maskPrefix + strconv.Itoa(len(m.maskOf)+1) + "_"
		m.maskOf[secret], m.secretOf[next] = next, secret
	}
	return m.maskOf[secret]
}

// Restore returns a text with each credential in the place of its mask.
func (m *Masks) Restore(text string) string {
	return mask().ReplaceAllStringFunc(text, func(found string) string { return cmp.Or(m.secretOf[found], found) })
}

// Mask returns a text without its credentials, for good.
func Mask(text string) string {
	new(Masks).Hide(&text)
	return text
}
