package pen_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/pen"
)

const currentNodes = `{"version":"2.13","children":[
{"type":"frame","id":"badge","name":"Badge","reusable":true,"fill":"#eeeeee","stroke":"#000000","strokeWidth":2,"gap":4,"children":[
  {"type":"icon","id":"glyph","icon":"star","library":"lucide"},
  {"type":"text","id":"label","content":"New","fontWeight":"normal"}]},
{"type":"frame","id":"panel","name":"Panel","reusable":true,"children":[{"id":"inner","type":"ref","ref":"badge"},{"type":"frame","id":"space"}]},
{"type":"frame","id":"front","name":"Home","layout":"vertical","children":[
  {"type":"text","id":"title","fill":"$brand","content":"Hello","fontWeight":"700"},
  {"type":"note","id":"aside","content":"Draft"},
  {"type":"frame","id":"strip","padding":["$unit",8],"children":[{"type":"text","id":"price","content":"$6"}]},
  {"id":"first","type":"ref","ref":"badge","descendants":{"label":{"content":"Sale"}}},
  {"id":"outer","type":"ref","ref":"panel"},
  {"type":"frame","id":"photo","fill":{"type":"image","url":"a.png"},"layout":"none"},
  {"type":"rectangle","id":"muted","fill":{"type":"gradient","enabled":false}}]}],
"variables":{"brand":{"type":"color","value":"#FF0000"},"unit":{"type":"number","value":4}}}`

func legacyNodes() string {
	return strings.NewReplacer(`"2.13"`, `"2.9"`,
		`"stroke":"#000000","strokeWidth":2`, `"stroke":{"align":"inside","thickness":2,"fill":"#000000"}`,
		`"type":"icon"`, `"type":"icon_font"`, `"icon":"star","library"`, `"iconFontName":"star","iconFontFamily"`).Replace(currentNodes)
}

// draft is a design in the editor's own layout.
type draft struct {
	*pen.Document
	text []byte
}

func stringified(t rapid.TB, text []byte) []byte {
	var out bytes.Buffer
	if err := json.Indent(&out, text, "", "  "); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return out.Bytes()
}

func openDraft(t rapid.TB, text []byte) draft {
	d, err := pen.Open("a.pen", func(string) ([]byte, error) { return text, nil }, nil)
	if err != nil {
		t.Fatal(err)
	}
	return draft{d, text}
}

func newDraft(t rapid.TB, source string) draft { return openDraft(t, stringified(t, []byte(source))) }

func (d draft) with(t rapid.TB, patch edit.Patch, err error) draft {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	text, err := edit.Apply(d.text, patch["a.pen"]...)
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(text, stringified(t, text)) {
		t.Fatalf("not laid out as the editor would:\n%s", text)
	}
	return openDraft(t, text)
}

func (d draft) expect(t *testing.T, fragment string) {
	t.Helper()
	var compact bytes.Buffer
	if err := json.Compact(&compact, d.text); err != nil || !strings.Contains(compact.String(), fragment) {
		t.Errorf("want %s in\n%s", fragment, &compact)
	}
}

func TestSetProperty(t *testing.T) {
	blue, none := element.Color(element.RGBA{0, 0xAA, 0xFF, 0xFF}), element.Value{}
	for _, c := range []struct {
		name, source, id string
		property         element.Property
		value            element.Value
		want             string
	}{
		{"hex case", currentNodes, "badge", element.Fill, blue, `"fill":"#00aaff"`},
		{"variable", currentNodes, "badge", element.Fill, element.Value{Ref: "brand"}, `true,"fill":"$brand"`},
		{"unknown variable", currentNodes, "title", element.TextColor, element.Value{Type: blue.Type, Text: blue.Text, Ref: "sky"}, `"title","fill":"#00AAFF"`},
		{"default", currentNodes, "badge", element.Gap, element.Number(0), `"strokeWidth":2,"children"`},
		{"new key in order", currentNodes, "front", element.Fill, blue, `"Home","fill":"#00AAFF","layout"`},
		{"cancelled gap", currentNodes, "first", element.Gap, element.Number(0), `"ref":"badge","gap":0,"descendants"`},
		{"cancelled fill", currentNodes, "first", element.Fill, none, `"ref":"badge","fill":[],"descendants"`},
		{"override", currentNodes, "first/label", element.Content, element.Text("<Hot> & é"), `{"label":{"content":"<Hot> & é"}}`},
		{"override undone", currentNodes, "first/label", element.Content, element.Text("New"), `{"id":"first","type":"ref","ref":"badge"}`},
		{"nested override", currentNodes, "outer/inner/glyph", element.Icon, element.Text("x"), `"panel","descendants":{"inner/glyph":{"icon":"x"}}`},
		{"old icon", legacyNodes(), "first/glyph", element.Icon, element.Text("x"), `"glyph":{"iconFontName":"x"}`},
		{"paired padding", currentNodes, "front", element.Padding, element.Sides([4]float64{1, 2, 1, 2}), `"padding":[1,2]`},
		{"padding keeps a variable", currentNodes, "strip", element.Padding, element.Sides([4]float64{4, 9, 4, 9}), `"padding":["$unit",9]`},
		{"radius", currentNodes, "front", element.Radius, element.Sides([4]float64{1, 2, 1, 2}), `"cornerRadius":[1,2,1,2]`},
		{"weight", currentNodes, "title", element.FontWeight, element.Number(600), `"fontWeight":"600"`},
		{"normal weight", currentNodes, "title", element.FontWeight, element.Number(400), `"Hello","fontWeight":"normal"`},
		{"one border", currentNodes, "badge", element.StrokeWidth, element.Sides([4]float64{0, 0, 1, 0}), `"strokeWidth":{"bottom":1}`},
		{"old stroke", legacyNodes(), "front", element.Stroke, blue, `"stroke":{"thickness":1,"fill":"#00AAFF"}`},
		{"old stroke override", legacyNodes(), "first", element.StrokeWidth, element.Number(3), `"badge","stroke":{"align":"inside","thickness":3,"fill":"#000000"}`},
		{"hidden paint stays", currentNodes, "muted", element.Fill, blue, `[{"type":"gradient","enabled":false},"#00AAFF"]`},
		{"shadow", currentNodes, "front", element.Shadow, element.Text("0 1px 4px 0 #0000000d"),
			`"effect":{"type":"shadow","shadowType":"outer","color":"#0000000D","offset":{"x":0,"y":1},"blur":4}`},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := newDraft(t, c.source)
			patch, err := d.SetProperty(c.id, c.property, c.value)
			d.with(t, patch, err).expect(t, c.want)
		})
	}
}

func TestNodeEditsRefuse(t *testing.T) {
	d := newDraft(t, currentNodes)
	reason := func(_ edit.Patch, err error) error { return err }
	for want, err := range map[string]error{
		"gradient, an image":  reason(d.SetProperty("photo", element.Fill, element.Color(element.RGBA{}))),
		"has no gap":          reason(d.SetProperty("title", element.Gap, element.Number(1))),
		"as a variable":       reason(d.SetProperty("title", element.Content, element.Text("$brand"))),
		`"stretch"`:           reason(d.SetProperty("front", element.Align, element.Text("stretch"))),
		"no longer has":       reason(d.Delete("Hello")),
		"has instances":       reason(d.Delete("badge")),
		"from its component":  reason(d.Reorder("first", []string{"first/label", "first/glyph"})),
		"placed by hand":      reason(d.Move("title", "photo", "")),
		"into itself":         reason(d.Move("front", "strip", "")),
		"part of a component": reason(d.Move("first/label", "strip", "")),
	} {
		if _, refused := errors.AsType[element.Refusal](err); !refused || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal with %q", err, want)
		}
	}
}

func TestStructuralEdits(t *testing.T) {
	d := newDraft(t, currentNodes)
	after := func(patch edit.Patch, err error) draft { return d.with(t, patch, err) }
	expectChildren := func(d draft, id, want string) {
		t.Helper()
		if got := strings.Join(d.Element(id).ChildIDs(), " "); got != want {
			t.Errorf("children of %s: got %q, want %q", id, got, want)
		}
	}
	expectChildren(after(d.Delete("title")), "front", "strip first outer photo muted")
	after(d.Delete("price")).expect(t, `"padding":["$unit",8]}`)
	after(d.Delete("first/glyph")).expect(t, `"glyph":{"enabled":false}`)
	expectChildren(after(d.Reorder("front", []string{"outer", "title"})), "front", "outer strip first title photo muted")
	expectChildren(after(d.Move("title", "front", "first")), "front", "strip first title outer photo muted")
	expectChildren(after(d.Move("first", "strip", "price")), "strip", "price first")
	expectChildren(after(d.Move("price", "front", "strip")), "front", "title strip price first outer photo muted")
	expectChildren(after(d.Move("title", "outer/space", "")), "outer/space", "title")

	patch, id, err := d.Clone("strip", "front", "title", "")
	cloned := after(patch, err)
	expectChildren(cloned, "front", "title "+id+" strip first outer photo muted")
	if price := cloned.Element(id).Children[0]; len(price.ID) != 5 || price.ID == "price" || price.Get(element.Content).Text != "$6" {
		t.Errorf("the copy holds %+v", price)
	}
	if _, again, _ := d.Clone("strip", "front", "title", ""); again != id {
		t.Errorf("the same edit gave the ids %s and %s", id, again)
	}
	if _, second, _ := cloned.Clone("strip", "front", "title", ""); second == id {
		t.Errorf("a second copy took the id %s again", id)
	}
}

func TestInsertUsesTheShapesOfTheVersion(t *testing.T) {
	for source, want := range map[string][]string{
		currentNodes:  {`"stroke":"$brand","strokeWidth":1,"strokeAlignment":"inner","gap":8`, `"icon":"plus","library":"lucide"`},
		legacyNodes(): {`"stroke":{"align":"inside","thickness":1,"fill":"$brand"},"gap":8`, `"iconFontName":"plus","iconFontFamily":"lucide"`},
	} {
		type props = map[element.Property]element.Value
		button := &element.Element{Kind: element.KindBox, Props: props{element.Gap: element.Number(8), element.Stroke: {Ref: "brand"}, element.FontSize: element.Number(9)}}
		button.Append(&element.Element{Kind: element.KindIcon, Props: props{element.Icon: element.Text("plus")}})
		button.Append(&element.Element{Kind: element.KindText, Props: props{element.Content: element.Text("Add")}})
		d := newDraft(t, source)
		patch, id, err := d.Insert("strip", "price", button, "")
		d = d.with(t, patch, err)
		for _, fragment := range append(want, `"content":"Add","fontWeight":"normal"`) {
			d.expect(t, fragment)
		}
		if got := d.Element("strip").ChildIDs(); !slices.Equal(got, []string{"price", id}) || d.Screen(id).Name != "Home" {
			t.Errorf("the parent holds %v", got)
		}
	}
}

func drawValue(t *rapid.T, property element.Property) element.Value {
	size := rapid.SampledFrom([]float64{0, 1, 2, 12.5})
	word := func(words ...string) element.Value { return element.Text(rapid.SampledFrom(words).Draw(t, "word")) }
	switch property {
	case element.Fill, element.TextColor, element.Stroke:
		return rapid.SampledFrom([]element.Value{{}, element.Color(element.RGBA{1, 2, 0xAB, 4}), {Type: element.TypeColor, Text: "#FF0000", Ref: "brand"}}).Draw(t, "paint")
	case element.Padding, element.Radius, element.StrokeWidth:
		return element.Sides([4]float64(rapid.SliceOfN(size, 4, 4).Draw(t, "sides")))
	case element.Content:
		return word("", "New", "$6.00", "a\n\"b\" \\ 日本")
	case element.Visible:
		return word("true", "false")
	case element.Direction:
		return word("horizontal", "vertical")
	case element.Align:
		return word("start", "center")
	case element.Icon:
		return word("star", "x")
	case element.Shadow:
		return word("0 1px 2px 0 #000000", "inset -1px 0 0 2px #ff000080, 0 0 0 0 #ffffff")
	case element.FontWeight:
		return element.Number(rapid.SampledFrom([]float64{400, 700}).Draw(t, "weight"))
	default:
		return element.Number(size.Draw(t, "size"))
	}
}

func TestAnEditReadsBackAloneAndOnce(t *testing.T) {
	properties := []element.Property{
		element.Fill, element.TextColor, element.Stroke, element.StrokeWidth, element.Padding, element.Radius, element.Content, element.Visible,
		element.Direction, element.Align, element.Icon, element.Shadow, element.FontWeight, element.Gap, element.Opacity, element.Width,
	}
	ids := strings.Fields("badge glyph label inner front title strip first first/label first/glyph outer/inner outer/inner/label muted")
	rapid.Check(t, func(t *rapid.T) {
		d := newDraft(t, rapid.SampledFrom([]string{currentNodes, legacyNodes()}).Draw(t, "design"))
		for range 12 {
			id, property := rapid.SampledFrom(ids).Draw(t, "id"), rapid.SampledFrom(properties).Draw(t, "property")
			value := drawValue(t, property)
			patch, err := d.SetProperty(id, property, value)
			if _, refused := errors.AsType[element.Refusal](err); refused {
				continue
			}
			next := d.with(t, patch, err)
			if got := next.Element(id).Get(property); !got.Equal(value) || value.Ref != "" && got.Ref != value.Ref {
				t.Fatalf("read back %v", got)
			}
			for _, change := range pen.Diff(d.Document, next.Document) {
				// A stroke's width and alignment come and go with it.
				sameFact := change.Property == property || property == element.Stroke && strings.HasPrefix(string(change.Property), "stroke")
				if isInstance := change.Node != id && !slices.Contains([]string{"badge", "glyph", "label", "inner"}, id); !sameFact || isInstance {
					t.Fatalf("also changed %+v", change)
				}
			}
			if again, err := next.SetProperty(id, property, value); err != nil || len(again) > 0 {
				t.Fatalf("the second time gave %v, %v", again, err)
			}
			d = next
		}
	})
}
