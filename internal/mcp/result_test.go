package mcp

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/mark3labs/mcp-go/mcp"

	"s2c/sync"
)

func TestLargeResultSaysWhatItLeavesOut(t *testing.T) {
	change := sync.Result{Subject: "Title", To: []int{1, 2, 3, 4}}
	result, err := toResult(reportResult{Report: &sync.Report{Drift: 7, Changes: slices.Repeat([]sync.Result{change}, 5000)}, Diff: strings.Repeat("é", 90_000)}, nil)
	if err != nil {
		t.Fatal(err)
	}
	var got struct {
		reportResult
		Omitted map[string]int `json:"omitted"`
	}
	text := mcp.GetTextFromContent(result.Content[0])
	if err := json.Unmarshal([]byte(text), &got); err != nil {
		t.Fatal(err)
	}
	if len(text) > mostBytes || got.Drift != 7 || len(got.Changes) != 50 || got.Omitted["changes"] != 4950 || got.Omitted["diff"] != 70_000 {
		t.Errorf("%d bytes, drift %d, %d changes, omitted %v", len(text), got.Drift, len(got.Changes), got.Omitted)
	}
	if !strings.HasSuffix(got.Diff, "é… [cut short]") || !strings.Contains(text, `"to":[1,2,3,4]`) {
		t.Errorf("cut in the wrong place: %.300s", text)
	}
}
