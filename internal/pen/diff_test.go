package pen

import (
	"fmt"
	"strings"
	"testing"
)

const storefront = `{"version":"2.11","children":[
{"type":"frame","id":"btn","name":"Button","reusable":true,"gap":4,"children":[{"type":"text","id":"lbl","content":"Label","fill":"$ink"}]},
{"type":"frame","id":"card","reusable":true,"children":[{"id":"inner","type":"ref","ref":"btn"},{"type":"frame","id":"slot","slot":[]}]},
{"type":"frame","id":"home","name":"Home","x":0,"stroke":{"fill":"#111111","thickness":{"top":1},"align":"center"},"children":[
  {"id":"buy","type":"ref","ref":"btn","x":3,"descendants":{"lbl":{"content":"$6.00"}}},
  {"id":"offer","type":"ref","ref":"card","descendants":{"inner/lbl":{"content":"Order"},"slot":{"children":[{"type":"text","id":"fine","content":"Terms"}]}}},
  {"type":"note","id":"memo","content":"to do"},
  {"type":"rectangle","id":"bar","fill":{"type":"image","url":"a.png","mode":"fill"},"padding":[4,8]}]},
{"type":"frame","id":"loop","reusable":true,"children":[{"id":"self","type":"ref","ref":"loop"}]}],
"variables":{"ink":{"type":"color","value":"#000000"}}}`

func TestDiff(t *testing.T) {
	open := func(text string, previous *Document) *Document {
		d, err := Open("design.pen", func(string) ([]byte, error) { return []byte(text), nil }, previous)
		if err != nil {
			t.Fatal(err)
		}
		return d
	}
	before := open(storefront, nil)
	for name, c := range map[string]struct {
		edits []string
		want  string
	}{
		"an override":             {[]string{"$6.00", "$7.00"}, "buy/lbl content $6.00>$7.00"},
		"a nested override":       {[]string{"Order", "Buy"}, "offer/inner/lbl content Order>Buy"},
		"a removed override":      {[]string{`{"content":"$6.00"}`, "{}"}, "buy/lbl content $6.00>Label"},
		"a node in a slot":        {[]string{"Terms", "Rules"}, "fine content Terms>Rules"},
		"a component, once":       {[]string{`"gap":4`, `"gap":6`, `"x":3`, `"x":9`}, "btn gap 4>6"},
		"a reset":                 {[]string{`"gap":4,`, ""}, "btn gap 4>0"},
		"a default spelt out":     {[]string{`"x":0`, `"x":0,"clip":false,"layout":"horizontal","opacity":1`, "[4,8]", "[4,8,4,8]"}, ""},
		"a variable, not a node":  {[]string{"#000000", "#222222", "to do", "done"}, ""},
		"a renamed variable":      {[]string{"$ink", "$text", `"ink"`, `"text"`}, ""},
		"an unknown property":     {[]string{`"x":0`, `"x":0,"glow":{"b":1,"a":2.0}`}, `home glow >{"a":2,"b":1}`},
		"a subtree is one change": {[]string{`{"type":"note"`, `{"id":"new","type":"ref","ref":"card"},{"type":"note"`}, "new presence >box"},
		"a move to another screen": {[]string{`{"type":"text","id":"fine","content":"Terms"}`, "", `"ref":"loop"}`, `"ref":"loop"},{"type":"text","id":"fine","content":"Terms"}`},
			"fine parent offer/slot>loop"},
		"an upgrade": {[]string{"2.11", "2.20", `{"fill":"#111111","thickness":{"top":1},"align":"center"}`, `"#111111ff","strokeWidth":{"top":1}`, `"mode":"fill"`, `"mode":"cover"`}, ""},
	} {
		var got []string
		for _, change := range Diff(before, open(strings.NewReplacer(c.edits...).Replace(storefront), before)) {
			got = append(got, fmt.Sprintf("%s %s %s>%s", change.Node, change.Property, change.From.Text, change.To.Text))
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
