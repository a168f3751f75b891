package verify

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/prose"
)

// Sighting is what the design says of an element, and what a page shows of it.
type Sighting struct {
	// Place names the element and its line of source.
	Place string
	// Words tell it from other instances of that source.
	Words     string
	Wants     map[element.Property]element.Value
	Instances []Instance
}

// Instance is an element on a page, as measured.
type Instance struct {
	// Texts are the ways to read it, the first as it is shown: with or without its children, and as it is written.
	Texts []string `json:"texts"`
	// Styles are computed, with colours in hex.
	Styles map[string]string `json:"styles"`
	Width  float64           `json:"width"`
	Height float64           `json:"height"`
}

// Design judges whether pages show the design's values. An element that none of them shows
// is neither a pass nor a miss, and is counted in the last finding.
func Design(visits []Visit) Check {
	var misses, unseen []string
	isSeen := map[string]bool{}
	for _, visit := range visits {
		for _, sighting := range visit.Sightings {
			missed, seen := sighting.judge()
			isSeen[sighting.Place] = isSeen[sighting.Place] || seen
			for _, miss := range missed {
				if miss = sighting.Place + ": " + miss; !slices.Contains(misses, miss) {
					misses = append(misses, miss)
				}
			}
		}
	}
	for _, place := range slices.Sorted(maps.Keys(isSeen)) {
		if !isSeen[place] {
			unseen = append(unseen, place)
		}
	}
	check := checkOf(DesignCheck, misses)
	check.Advisory = check.Status == Failed
	if len(unseen) == len(isSeen) {
		check.Status, check.Lacking = Skipped, true
	}
	if len(unseen) > 0 {
		note := fmt.Sprintf("%d of %d elements were not found on the page and are unchecked, such as %s", len(unseen), len(isSeen), unseen[0])
		check.Findings = append(check.Findings, bounded([]string{note})...)
	}
	return check
}

// judge returns the misses of the likeliest instance. Of several that all say other words,
// none may be the one meant, so they count only if one fits.
func (s Sighting) judge() (misses []string, isSeen bool) {
	alike := slices.DeleteFunc(slices.Clone(s.Instances), func(i Instance) bool { return s.Words != "" && !i.says(s.Words, prose.Squeezed) })
	isMeant := len(alike) > 0 || len(s.Instances) == 1
	if len(alike) == 0 {
		alike = s.Instances
	}
	for _, instance := range alike {
		missed := instance.misses(s.Wants)
		if len(missed) == 0 {
			return nil, true
		}
		if isMeant && (misses == nil || len(missed) < len(misses)) {
			misses = missed
		}
	}
	return misses, isMeant
}

func (i Instance) misses(wants map[element.Property]element.Value) (misses []string) {
	for _, property := range slices.Sorted(maps.Keys(wants)) {
		if want := wants[property]; want.Known() {
			if miss := i.missed(property, want); miss != "" {
				misses = append(misses, miss)
			}
		}
	}
	return misses
}

// says reports whether the instance reads as words once both are tidied. A hole stands for anything.
func (i Instance) says(words string, tidy func(string) string) bool {
	pattern := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(tidy(strings.ToValidUTF8(words, ""))), element.Hole, ".*") + "$")
	return slices.ContainsFunc(i.Texts, func(text string) bool { return pattern.MatchString(tidy(text)) })
}
