package preview

import (
	"context"
	_ "embed" // for the script
	"fmt"
	"image"
	"sync"

	"github.com/chromedp/chromedp"
	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"s2c/internal/verify"
)

//go:embed script.ts
var scriptSource string

// script declares the variable s2c, which holds what script.ts exports.
var script = sync.OnceValue(func() []byte {
	return api.Transform(scriptSource, api.TransformOptions{Loader: api.LoaderTS, Format: api.FormatIIFE, GlobalName: "s2c"}).Code
})

// The types that script.ts declares under the same names.
type (
	glance struct {
		Layout    int  `json:"layout"`
		IsLoading bool `json:"isLoading"`
		IsBlank   bool `json:"isBlank"`
	}
	target struct {
		Stamp string `json:"stamp"`
		Tag   string `json:"tag"`
		Words string `json:"words"`
	}
	question struct {
		Targets []target `json:"targets"`
		Styles  []string `json:"styles"`
		Masks   []string `json:"masks"`
	}
	survey struct {
		Failure   string              `json:"failure"`
		Notes     []string            `json:"notes"`
		Width     float64             `json:"width"`
		Height    float64             `json:"height"`
		Masks     []box               `json:"masks"`
		Instances [][]verify.Instance `json:"instances"`
	}
	box [4]int
)

func (b box) rectangle() image.Rectangle { return image.Rect(b[0], b[1], b[2], b[3]) }

// call runs a function of the script in the page.
func call[R any](ctx context.Context, function string, argument any) (result R, err error) {
	lenient := jsontext.AllowInvalidUTF8(true)
	encoded, err := json.Marshal(argument, lenient)
	if err != nil {
		return result, err
	}
	text, err := chromedp.Run(ctx, chromedp.Evaluate[string](fmt.Sprintf("(() => { %s; return JSON.stringify(s2c.%s(%s)) })()", script(), function, encoded)))
	if err == nil {
		err = json.Unmarshal([]byte(text), &result, lenient)
	}
	return result, err
}
