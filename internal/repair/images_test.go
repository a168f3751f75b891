package repair

import (
	"image"
	"testing"

	"s2c/internal/picture"
	"s2c/internal/verify"
)

func TestEveryImageIsShrunkForTheModel(t *testing.T) {
	tall := picture.Encode(image.NewGray(image.Rect(0, 0, 10, 5*longestImageSide)))
	l := loop{Task: Task{Images: [][]byte{tall}}, attempts: []attempt{{shots: []verify.Shot{{Design: tall, After: tall, Heat: tall}}}}}
	var heights []int
	for _, data := range l.illustrate(&Turn{Failures: failed(verify.PictureCheck)}) {
		shown, err := picture.Decode(data)
		must(t, err)
		heights = append(heights, shown.Bounds().Dy())
	}
	equal(t, "heights", heights, []int{longestImageSide, longestImageSide, longestImageSide})
}
