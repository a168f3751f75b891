package repair

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// credential matches what may be one in source or in a tool's output. The one group that
// matches is the secret part, which has no character that JSON would escape.
var credential = regexp.MustCompile(strings.Join([]string{
	`\b((?:sk-|[sr]k_live_|[sr]k_test_|whsec_|gh[pousr]_|github_pat_|glpat-|npm_|xox[a-z]-|AKIA|ASIA|AIza|SG\.|eyJ)[\w.-]{16,})`,
	`://[\w.%-]*:([\w.%!*+~=-]{6,})@`,
	`(?i:secret|password|passwd|token|api[_-]?key|access[_-]?key)\w*["']?\s*[:=]\s*["'\x60]([\w+/=.!#%*@-]*\d[\w+/=.!#%*@-]{7,}|[\w+/=.!#%*@-]{7,}\d[\w+/=.!#%*@-]*)["'\x60]`,
	`Bearer ([\w+/=.-]{16,})`,
	`([A-Za-z0-9+/]{64,})`, // a line of a private key
}, "|"))

// masks are the credentials that were kept out of a task's prompts. A wrong guess
// costs nothing, as each is put back wherever the answer has its mask.
type masks []string

func maskAt(index int) string { return fmt.Sprintf("S2C_MASKED_%d_", index+1) }

func (m *masks) hide(text string) string {
	for _, match := range credential.FindAllStringSubmatch(text, -1) {
		if secret := strings.Join(match[1:], ""); !slices.Contains(*m, secret) {
			*m = append(*m, secret)
		}
	}
	for i, secret := range *m {
		text = strings.ReplaceAll(text, secret, maskAt(i))
	}
	return text
}

func (m *masks) restore(text string) string {
	for i, secret := range *m {
		text = strings.ReplaceAll(text, maskAt(i), secret)
	}
	return text
}
