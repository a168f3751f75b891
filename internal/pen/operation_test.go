package pen

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"s2c/internal/element"
)

const operated = `{"version": "2.14", "variables": {"ink": {"type": "color", "value": "#111111"}}, "children": [
  {"type": "frame", "id": "home", "layout": "vertical", "children": [
    {"type": "text", "id": "one", "content": "One"},
    {"type": "text", "id": "two", "content": "Two"},
    {"type": "frame", "id": "box", "children": []}
  ]}
]}`

func operate(t *testing.T, list string) (*Document, error) {
	var operations Operations
	if err := json.Unmarshal([]byte(`{"note": "nothing fits", "operations": [`+list+`]}`), &operations); err != nil {
		t.Fatal(err)
	}
	writes, err := operations.Apply("a.pen", func(string) ([]byte, error) { return []byte(operated), nil })
	if err != nil {
		return nil, err
	}
	return Open("a.pen", func(string) ([]byte, error) { return writes[0].After, nil }, nil)
}

func TestOperationsRunInOrder(t *testing.T) {
	d, err := operate(t, `
		{"op": "insert", "node": "a", "type": "frame", "parent": "home", "after": "", "properties": {"padding": [4, 8], "fill": "#ff0000"}},
		{"op": "insert", "node": "b", "type": "text", "parent": "a", "properties": {"content": "$5 \"off\"", "color": "$ink"}},
		{"op": "move", "node": "two", "parent": "a", "after": "b"},
		{"op": "set", "node": "a", "properties": {"gap": 12}},
		{"op": "delete", "node": "box"}`)
	if err != nil {
		t.Fatal(err)
	}
	home := d.Element("home")
	frame := home.Children[0]
	if len(home.Children) != 2 || home.Children[1].ID != "one" || len(frame.Children) != 2 || frame.Children[1].ID != "two" {
		t.Fatalf("home has %v, and the new frame %v", home.ChildIDs(), frame.ChildIDs())
	}
	if frame.Get(element.Padding).Sides() != [4]float64{4, 8, 4, 8} || frame.Get(element.Gap).Float() != 12 || frame.Get(element.Fill).Text != "#FF0000" {
		t.Errorf("the frame has %v", frame.Props)
	}
	if text := frame.Children[0]; text.Get(element.Content).Text != `$5 "off"` || text.Get(element.TextColor).Ref != "ink" {
		t.Errorf("the text has %v", text.Props)
	}
}

func TestBadOperationsAreRefused(t *testing.T) {
	for list, want := range map[string]string{
		``: "nothing fits",
		`{"op": "delete", "node": "one"}, {"op": "delete", "node": "one"}`:                  `operation 2 (delete "one"): the design has no node`,
		`{"op": "paint", "node": "one"}`:                                                    "no such operation",
		`{"op": "set", "node": "one", "properties": {"color": "$gone"}}`:                    "no variable",
		`{"op": "set", "node": "box", "properties": {"gap": "$ink"}}`:                       "no variable",
		`{"op": "set", "node": "box", "properties": {"padding": [1, 2, 3]}}`:                "four numbers",
		`{"op": "set", "node": "box", "properties": {"gap": "wide"}}`:                       "gap",
		`{"op": "set", "node": "box", "properties": {"id": "one"}}`:                         "id",
		`{"op": "insert", "node": "a", "parent": "box", "properties": {"content": "x"}}`:    "a frame has no content",
		`{"op": "insert", "node": "a", "parent": "box", "properties": {"gap": "wide"}}`:     "gap",
		`{"op": "insert", "node": "a", "parent": "one"}`:                                    "operation 1",
		`{"op": "insert", "node": "a", "parent": "box", "after": "one"}`:                    "operation 1",
		`{"op": "insert", "node": "one", "parent": "box"}, {"op": "delete", "node": "one"}`: "make up another",
		`{"op": "move", "node": "home", "parent": "box"}`:                                   "operation 1",
	} {
		if _, err := operate(t, list); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %s", list, err, want)
		}
	}
}
