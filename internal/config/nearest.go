package config

import "strings"

// nearest returns the candidate most like word, and whether the two are so
// alike that word is probably a slip for it.
func nearest(word string, candidates []string) (best string, alike bool) {
	word = strings.ToLower(word)
	least := -1
	for _, candidate := range candidates {
		lower := strings.ToLower(candidate)
		distance := editDistance(word, lower)
		if len(word) >= 3 && strings.HasPrefix(lower, word) {
			distance = min(distance, 1) // cut short, as "debounce" is
		}
		if least < 0 || distance < least {
			best, least = candidate, distance
		}
	}
	return best, least <= (len(best)+2)/3
}

// editDistance counts the insertions, deletions and replacements between a and b.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			replace := diagonal
			if a[i] != b[j] {
				replace++
			}
			diagonal = row[j+1]
			row[j+1] = min(replace, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
