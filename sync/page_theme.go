package sync

import (
	"context"
	"strings"

	"s2c/internal/element"
)

// Token is a custom property of the code, with its leading dashes.
type Token struct {
	Name  string `json:"name"`
	Value any    `json:"value"`
}

// Theme is what the page offers to pick from, and snaps to.
type Theme struct {
	Colors    []Token `json:"colors"`
	Radii     []Token `json:"radii"`
	FontSizes []Token `json:"fontSizes"`
	Spacings  []Token `json:"spacings"`
	Step      float64 `json:"step"`
}

// Theme returns the code's tokens.
func (r *Remote) Theme(ctx context.Context, dark bool) (theme Theme, err error) {
	_, err = r.inFirstMapping(ctx, Request{DryRun: true}, func(j *job) error {
		theme = themeOf(j.now.tokens.Tokens(), dark)
		return nil
	})
	return theme, err
}

func themeOf(tokens *element.Tokens, dark bool) Theme {
	const usualStep = 4
	theme, in := Theme{Step: usualStep}, element.Theme("light")
	if dark {
		in = "dark"
	}
	for _, token := range tokens.List {
		value := tokens.Value(token.Name, in)
		has := func(word string) bool { return strings.Contains(token.Name, word) }
		var list *[]Token
		switch isNumber := value.Type == element.TypeNumber; {
		case value.Type == element.TypeColor && !tokens.Value("color-"+token.Name, in).Equal(value): // Tailwind's alias stands for both
			list = &theme.Colors
		case !isNumber, has("--"): // as in --text-sm--line-height
		case token.Name == "spacing" && value.Float() > 0:
			theme.Step = value.Float()
		case has("radius"):
			list = &theme.Radii
		case strings.HasPrefix(token.Name, "text-"), has("font-size"):
			list = &theme.FontSizes
		case has("spac"), has("gap"), has("padding"):
			list = &theme.Spacings
		}
		if list != nil {
			*list = append(*list, Token{"--" + token.Name, value.Plain()})
		}
	}
	return theme
}
