package main

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestNoticesCoverWhatIsLinkedAndNoMore(t *testing.T) {
	t.Chdir("../..")
	text, err := notices()
	if err != nil {
		t.Fatal(err)
	}
	for part, want := range map[string]bool{"==== Go ====": true, "spf13/cobra@": true, "src/unicode/LICENSE": true, "pgregory.net/rapid": false} {
		if strings.Contains(string(text), part) != want {
			t.Errorf("has %q: want %v", part, want)
		}
	}
}

func TestModuleWithoutALicenceIsRefused(t *testing.T) {
	if _, err := noticesOf("m", fstest.MapFS{"license.go": {}}); err == nil {
		t.Error("it was accepted")
	}
}
