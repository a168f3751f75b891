package config

import (
	"errors"
	"testing"
)

func TestChecksOfFlagValues(t *testing.T) {
	if err := errors.Join(CheckDirection("code-to-pen"), CheckFramework("unknown"), CheckStyling("css")); err != nil {
		t.Error(err)
	}
	expectError(t, CheckDirection(""), `direction cannot be ""; use one of both, pen-to-code, code-to-pen`)
	expectError(t, CheckFramework("svelt"), `framework cannot be "svelt"; did you mean "svelte"?`)
	expectError(t, CheckStyling("emotion"), `styling cannot be "emotion"; use one of tailwind`)
}
