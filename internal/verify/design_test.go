package verify

import (
	"image"
	"image/color"
	"image/draw"
	"maps"
	"testing"

	"s2c/internal/element"
	"s2c/internal/picture"
)

type (
	styles map[string]string
	wants  = map[element.Property]element.Value
)

func shown(text string, more styles) Instance {
	all := styles{"display": "flex", "box-shadow": "none", "outline-style": "none", "font-size": "20px"}
	maps.Copy(all, more)
	return Instance{Texts: []string{text}, Styles: all, Width: 100, Height: 40}
}

func onEachSide(names []string, value string) styles {
	all := styles{}
	for _, name := range names {
		all[name] = value
	}
	return all
}

func TestMissesAreNumbers(t *testing.T) {
	for _, c := range []struct {
		property element.Property
		want     element.Value
		styles   styles
		miss     string
	}{
		{element.Content, element.Text("Pay  now"), nil, ""},
		{element.Content, element.Text("Buy"), nil, missedText("Buy", "Pay now")},
		{element.FontSize, element.Number(20), nil, ""},
		{element.FontSize, element.Number(24), nil, "font-size is 20px, not 24px"},
		{element.Padding, element.Number(32), onEachSide(computedNames[element.Padding], "5px"), "padding-top is 5px, not 32px"},
		{element.Gap, element.Number(8), styles{"row-gap": "0px", "column-gap": "8px"}, ""},
		{element.Radius, element.Number(999), onEachSide(computedNames[element.Radius], "20px"), ""},
		{element.Fill, element.Color(element.RGBA{255, 0, 0, 255}), styles{"background-color": "#FE0001"}, ""},
		{element.Fill, element.Color(element.RGBA{255, 0, 0, 255}), styles{"background-color": "#008200"}, "background-color is #008200, not #FF0000"},
		{element.LineHeight, element.Number(1.5), styles{"line-height": "24px"}, "line-height is 24px, not 30px"},
		{element.FontFamily, element.Text("Open Sans"), styles{"font-family": "__Open_Sans_d65c78, serif"}, ""},
		{element.FontFamily, element.Text("Inter"), styles{"font-family": "Arial, Inter"}, "font-family is Arial, not Inter"},
		{element.Direction, element.Text("vertical"), styles{"flex-direction": "row"}, "flex-direction is row, not vertical"},
		{element.Direction, element.Text("vertical"), styles{"flex-direction": "row", "display": "block"}, ""},
		{element.StrokeWidth, element.Number(1), onEachSide(borderWidths, "2px"), "border-top-width is 2px, not 1px"},
		{element.StrokeWidth, element.Number(1), styles{"box-shadow": "0 0 0 1px red"}, ""},
	} {
		expect(t, shown("Pay now", c.styles).missed(c.property, c.want), c.miss)
	}
}

func TestDesignJudgesTheInstanceThatIsMeant(t *testing.T) {
	fits, misses := styles{"font-size": "24px"}, styles{}
	const miss, unseen = "a.tsx:3: Pay: font-size is 20px, not 24px", "1 of 1 elements were not found on the page and are unchecked, such as a.tsx:3: Pay"
	for _, c := range []struct {
		instances []Instance
		want      Check
	}{
		{[]Instance{shown("Back", misses), shown("PAY", fits)}, Check{Status: Passed}},
		{[]Instance{shown("Back", fits), shown("Pay", misses)}, Check{Status: Failed, Advisory: true, Findings: []string{miss}}},
		{[]Instance{shown("Back", misses), shown("Next", misses)}, Check{Status: Skipped, Lacking: true, Findings: []string{unseen}}},
		{nil, Check{Status: Skipped, Lacking: true, Findings: []string{unseen}}},
	} {
		sighting := Sighting{Place: "a.tsx:3: Pay", Words: "Pay", Wants: wants{element.FontSize: element.Number(24)}, Instances: c.instances}
		c.want.Name = DesignCheck
		expect(t, Design([]Visit{{Sightings: []Sighting{sighting}}}), c.want)
	}
}

func TestOnlyNewErrorsCount(t *testing.T) {
	saying := func(errs ...string) []Visit { return []Visit{{Route: "/", Errors: errs}} }
	blank := []Visit{{Route: "/", Failure: "the page is blank"}}
	for _, c := range []struct {
		before, after []Visit
		verdict       Verdict
		findings      []string
	}{
		{saying("slow by 12 ms"), saying("slow by 340 ms"), Ready, nil},
		{saying("old"), saying("old", "new"), Blocked, []string{"/: new"}},
		{nil, saying("anyone's"), ManualReview, []string{"/: anyone's"}},
		{saying(), blank, Blocked, []string{"/: the page is blank"}},
		{blank, blank, ManualReview, []string{"/: the page is blank, without this edit too"}},
	} {
		check := Browser(c.before, c.after)
		expect(t, Judge([]Check{check}), c.verdict)
		expect(t, check.Findings, c.findings)
	}
}

func TestPicture(t *testing.T) {
	spot := image.Rect(40, 40, 120, 80)
	page := func(ink color.Color) image.Image {
		drawn := image.NewRGBA(image.Rect(0, 0, 320, 200))
		draw.Draw(drawn, drawn.Rect, image.White, image.Point{}, draw.Src)
		draw.Draw(drawn, spot, image.NewUniform(ink), image.Point{}, draw.Src)
		return drawn
	}
	design, other := page(color.Black), picture.Encode(page(color.RGBA{255, 0, 0, 255}))
	for _, c := range []struct {
		visit Visit
		want  Verdict
	}{
		{Visit{PNG: picture.Encode(design)}, Ready},
		{Visit{PNG: other}, ManualReview},
		{Visit{PNG: other, Masks: []image.Rectangle{spot}}, Ready},
		{Visit{}, Blocked},
	} {
		c.visit.Design, c.visit.Scale = design, 1
		check, _ := Picture([]Visit{c.visit}, picture.DefaultLimits)
		expect(t, Judge([]Check{check}), c.want)
	}
}
