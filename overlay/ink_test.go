package overlay

import (
	"context"
	"encoding/base64"
	"fmt"
	"math"
	"strings"
	"testing"

	"s2c/internal/page"
	"s2c/sync"
)

func (e *fakeEngine) ReadInk(_ context.Context, _ page.Sketch, unsure page.Plan) (page.Plan, error) {
	e.log("read ink")
	unsure.Unsure, unsure.Steps = "", []page.Step{{Intent: page.Requesting, Targets: []string{"e1"}, Value: "remove it"}}
	return unsure, nil
}

func (e *fakeEngine) KeepInk(_ context.Context, run string, drawn page.Ink) error {
	e.log("keep %d strokes in %s", len(drawn.Strokes), run)
	return nil
}

// sketched spells the fields of a sketch with strokes on a page that has one heading.
func sketched(strokes ...string) string {
	const heading = `{"x":100,"y":100,"width":200,"height":40}`
	return `"strokes":[{"points":[` + strings.Join(strokes, `]},{"points":[`) + `]}],"view":{"x":0,"y":0,"width":800,"height":600},"boxes":[` +
		`{"key":"e0","tag":"body","rect":{"x":0,"y":0,"width":800,"height":600}},` +
		`{"key":"e1","parent":"e0","tag":"h1","text":"Old","rect":` + heading + `,"lines":[` + heading + `]}]`
}

func ringStroke() string {
	var points []string
	for i := range 41 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 20)
		points = append(points, fmt.Sprintf("[%.1f,%.1f,%d]", 200+135*cos, 120+45*sin, i*12))
	}
	return strings.Join(points, ",")
}

func TestInkIsReadWithNoModelUnlessItIsUnsureAndFinished(t *testing.T) {
	r := startRig(t, emptyProject(t), &fakeEngine{})
	const tick = "[180,115,0],[190,125,20],[200,135,40],[215,120,60],[230,105,80],[245,90,100]"
	r.post("ink", `{"typed":"make it bold","model":true,`+sketched(ringStroke())+`}`, `^200 .*"value":"make it bold"}`)
	r.post("ink", `{"typed":"delete this",`+sketched(ringStroke())+`}`, `"confirm":true`)
	r.post("ink", `{"mode":"screenshot","model":true,`+sketched(tick)+`}`, `"intent":"design"`)
	r.post("ink", `{`+sketched(tick)+`}`, `"unsure":`)
	r.post("ink", `{"strokes":[]}`, `^400 .*no strokes`)
	r.wantCalls("")
	r.post("ink", `{"model":true,`+sketched(tick)+`}`, `"value":"remove it","confirm":true`)
	r.wantCalls("read ink")
}

func TestInkStaysWithItsRunAndIsShownToTheModel(t *testing.T) {
	pictures := make(chan []byte, 1)
	r := startRig(t, emptyProject(t), &fakeEngine{onFulfil: func(_ context.Context, wishes []sync.Wish) (sync.Handled, error) {
		pictures <- wishes[0].Picture
		return sync.Handled{Outcome: sync.Applied, Run: "r-model"}, nil
	}})
	drawn := func(item, strokes string) string {
		return strings.TrimSuffix(item, "}") + `,"ink":{` + sketched(ringStroke()) + `,"plan":{"steps":[{"intent":"request","strokes":` + strokes + `}]}}}`
	}
	r.post("queue", `{"items":[`+drawn(gesture("a"), "[3]")+`]}`, "^400 .*not drawn")
	r.send(drawn(gesture("b"), "[0]"))
	r.wantCalls("retouch b | keep 1 strokes in r-b")
	r.send(drawn(commented("c", "make it sparkle"), "[0]"))
	r.wantCalls("retouch b | keep 1 strokes in r-b | fulfil c | keep 1 strokes in r-model")
	if picture := <-pictures; !strings.HasPrefix(string(picture), "\x89PNG") {
		t.Errorf("the model was shown %.20q", picture)
	}
}

func TestARepairIsShownTheSameScreenshot(t *testing.T) {
	const photo = "\xff\xd8\xff a JPEG"
	pictures := make(chan []byte, 2)
	r := startRig(t, emptyProject(t), &fakeEngine{onFulfil: func(_ context.Context, wishes []sync.Wish) (sync.Handled, error) {
		pictures <- wishes[0].Picture
		return sync.Handled{Outcome: sync.Applied, Run: "r-model"}, nil
	}})
	r.send(strings.TrimSuffix(commented("a", freeForm), "}") + `,"screenshot":"data:image/jpeg;base64,` + base64.StdEncoding.EncodeToString([]byte(photo)) +
		`","ink":{"mode":"screenshot",` + sketched(ringStroke()) + `,"plan":{"steps":[{"intent":"design","strokes":[0]}]}}}`)
	r.wantStory("a", "queued | working | applied r-model")
	r.post("verify", shows("a", "Old", true), `^200 {"passed":false`)
	for _, call := range []string{"first call", "repair"} {
		if picture := <-pictures; string(picture) != photo {
			t.Errorf("the %s was shown %.20q", call, picture)
		}
	}
}
