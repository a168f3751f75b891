package config

import (
	"fmt"
	"slices"
	"strings"
)

// Direction is the way that changes flow in a mapping.
type Direction string

// The directions.
const (
	Both      Direction = "both"
	PenToCode Direction = "pen-to-code"
	CodeToPen Direction = "code-to-pen"
)

// Strategy decides a conflict.
type Strategy string

// The conflict strategies.
const (
	Prompt    Strategy = "prompt"
	PenWins   Strategy = "pen-wins"
	CodeWins  Strategy = "code-wins"
	AutoMerge Strategy = "auto-merge"
)

// unknown is the framework or styling of code that shows no sign of any other.
const unknown = "unknown"

// The values that a key may have.
var (
	Directions = []Direction{Both, PenToCode, CodeToPen}
	strategies = []Strategy{Prompt, PenWins, CodeWins, AutoMerge}
	Frameworks = []string{"nextjs", "react", "vue", "svelte", "astro", unknown}
	Stylings   = []string{"tailwind", "css-modules", "styled-components", "css", unknown}
	logLevels  = []string{"debug", "info", "warn", "error"}
)

// CheckDirection returns an [*Error] unless value is a [Direction].
func CheckDirection(value string) error {
	return checkChoice("direction", Direction(value), Directions)
}

// CheckFramework returns an [*Error] unless value can be a mapping's framework.
func CheckFramework(value string) error {
	return checkChoice("framework", value, Frameworks)
}

// CheckStyling returns an [*Error] unless value can be a mapping's styling.
func CheckStyling(value string) error {
	return checkChoice("styling", value, Stylings)
}

func checkChoice[T ~string](key string, value T, choices []T) error {
	if slices.Contains(choices, value) {
		return nil
	}
	problem, fix := describeBadChoice(key, value, choices)
	return &Error{Problem: problem, Fix: fix}
}

func describeBadChoice[T ~string](key string, value T, choices []T) (problem, fix string) {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	fix = "use one of " + strings.Join(names, ", ")
	if name, alike := nearest(string(value), names); alike {
		fix = fmt.Sprintf("did you mean %q? The choices are %s", name, strings.Join(names, ", "))
	}
	return fmt.Sprintf("%s cannot be %q", key, value), fix
}
