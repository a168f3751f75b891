package pen

import (
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/jsontree"
)

// themes lists the values of every axis, each with the word that stands for it.
type themes []themeValue

type themeValue struct{ axis, value, word string }

// readThemes names a value by itself where that is clear, so that renaming an axis changes nothing.
func readThemes(axes *jsontree.Node) (all themes) {
	uses := map[string]int{}
	for _, axis := range axes.Children() {
		for _, value := range axis.Children() {
			word := themeWord(value.String())
			all = append(all, themeValue{axis.Key, value.String(), word})
			uses[word]++
		}
	}
	for i, t := range all {
		if uses[t.word] > 1 || t.word == "" {
			all[i].word = themeWord(t.axis) + "=" + t.word
		}
	}
	return all
}

func themeWord(text string) string { return strings.ToLower(strings.ReplaceAll(text, "+", " ")) }

// of reads a `theme` object. A value that no axis lists gets a word that never holds.
func (ts themes) of(theme *jsontree.Node) element.Theme {
	var words []string
	for _, member := range theme.Children() {
		word := "unlisted " + themeWord(member.String())
		if i := slices.IndexFunc(ts, func(t themeValue) bool { return t.axis == member.Key && t.value == member.String() }); i >= 0 {
			word = ts[i].word
		}
		words = append(words, word)
	}
	return element.NewTheme(words...)
}

// encode spells the part of a theme that is not in base.
func (ts themes) encode(theme, base element.Theme) jsontree.JSON {
	var members []jsontree.Member
	for _, t := range ts {
		if theme.Has(t.word) && !base.Has(t.word) {
			members = append(members, jsontree.Member{Key: t.axis, Value: jsontree.Quote(t.value)})
		}
	}
	return jsontree.Object(members...)
}

func (ts themes) axes() (axes []element.Axis) {
	for i, t := range ts {
		if i == 0 || ts[i-1].axis != t.axis {
			axes = append(axes, nil)
		}
		axes[len(axes)-1] = append(axes[len(axes)-1], t.word)
	}
	return axes
}
