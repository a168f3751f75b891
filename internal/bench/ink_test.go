package main

import (
	"strings"
	"testing"
)

func TestInkPrintsAWordForEachStroke(t *testing.T) {
	strokes, err := parseStrokes([]byte("\uFEFF" + `{"shape": "other", "points": [[0, 0, 0], [90, 0, 50]]}` + "\r\n\r\n" +
		`{"shape": "circle", "points": [[0, 60, 0], [40, 0, 50], [80, 60, 99]]}` + "\n" + `{"points": []}`))
	if err != nil {
		t.Fatal(err)
	}
	var words, summary strings.Builder
	if err := classifyStrokes(strokes, &words, &summary); err != nil {
		t.Fatal(err)
	}
	if words.String() != "line\ncaret\nother\n" || !strings.Contains(summary.String(), "1 of 2 right") {
		t.Errorf("printed %q and %q", &words, &summary)
	}
	if _, err := parseStrokes([]byte("{\"points\": []}\n{}")); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("a line with no points gives %v", err)
	}
}
