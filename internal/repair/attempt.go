package repair

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"s2c/internal/edit"
	"s2c/internal/preview"
	"s2c/internal/prose"
	"s2c/internal/verify"
)

// How far an attempt got: the first kind of check that it did not get past. Each project step adds one.
const (
	reachedAnswer = iota
	reachedScope
	reachedSyntax
	reachedSilencing
	reachedReadBack
	reachedSteps
)

// The names of the checks that are made here.
const (
	answerCheck = "answer"
	scopeCheck  = "scope"
)

// attempt is an answer, and the evidence on it.
type attempt struct {
	// writes hold only paths that the model may write.
	writes []edit.Write
	// all is what the answer did, allowed or not.
	all     []edit.Write
	checks  []verify.Check
	reached int
	// round is the index of its round.
	round int
	// reply is the prose that came with the answer, and views are the pages that it led to.
	reply string
	views []preview.View
	shots []verify.Shot
	// isFinal is true when what failed is nothing that the model could repair.
	isFinal bool
}

func failed(name string, findings ...string) []verify.Check {
	return []verify.Check{{Name: name, Status: verify.Failed, Findings: findings}}
}

// passes adds evidence, and reports whether checking may go on.
func (a *attempt) passes(checks ...verify.Check) bool {
	a.checks = append(a.checks, checks...)
	if verify.Judge(a.checks) == verify.Blocked {
		return false
	}
	a.reached++
	return true
}

func (a attempt) failures() []verify.Check {
	return slices.DeleteFunc(slices.Clone(a.checks), func(c verify.Check) bool { return c.Status != verify.Failed })
}

func (a attempt) sameEdit(other attempt) bool {
	return len(a.all) > 0 && reflect.DeepEqual(a.all, other.all)
}

func (a attempt) repeats(other attempt) bool {
	return a.sameEdit(other) || reflect.DeepEqual(a.failures(), other.failures())
}

// findings counts what failed, but for the picture, which is judged by its likeness.
func (a attempt) findings() (count int) {
	for _, check := range slices.DeleteFunc(a.failures(), isPicture) {
		count += len(check.Findings)
	}
	return count
}

// compareAttempts orders attempts from worst to best.
func compareAttempts(a, b attempt) int {
	verdicts := []verify.Verdict{verify.Blocked, verify.ManualReview, verify.Ready}
	return cmp.Or(
		slices.Index(verdicts, verify.Judge(a.checks))-slices.Index(verdicts, verify.Judge(b.checks)),
		a.reached-b.reached,
		b.findings()-a.findings(),
		cmp.Compare(a.likeness(), b.likeness()),
	)
}

// Reason tells of the gravest check that did not pass.
func Reason(checks []verify.Check) string {
	at := slices.IndexFunc(checks, func(c verify.Check) bool { return c.Status == verify.Failed && !c.Advisory })
	for _, status := range []verify.Status{verify.Failed, verify.Skipped} {
		if at < 0 {
			at = slices.IndexFunc(checks, func(c verify.Check) bool { return c.Status == status && !c.Lacking })
		}
	}
	if at < 0 {
		return ""
	}
	check := checks[at]
	text := fmt.Sprintf("%s check %s", check.Name, check.Status)
	if len(check.Findings) > 0 {
		text += ": " + oneLine(check.Findings[0])
	}
	if more := len(check.Findings) - 1; more > 0 {
		text += fmt.Sprintf(" (and %d more)", more)
	}
	return text
}

// oneLine makes the words of a model or a tool fit for a terminal's line.
func oneLine(text string) string {
	const most = 300
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return prose.Clip(strings.Join(words, " "), most)
}
