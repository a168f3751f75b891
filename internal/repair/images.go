package repair

import (
	"fmt"
	"slices"

	"s2c/internal/picture"
	"s2c/internal/verify"
)

// The API refuses an image past 8,000 px or 5 MB, and a request past 32 MB. These limits
// let the 18 images of a round fit, and are still more than the model takes in.
const (
	longestImageSide = 2000
	largestImage     = 1_200_000
)

func forModel(image []byte) []byte { return picture.Shrink(image, longestImageSide, largestImage) }

// illustrate returns the images of a round, and says in its turn what they are.
// After a picture that missed, they include what the last attempt looked like.
func (l *loop) illustrate(turn *Turn) (images [][]byte) {
	add := func(image []byte, caption string) {
		if image != nil {
			images, turn.Images = append(images, forModel(image)), append(turn.Images, caption)
		}
	}
	for i, image := range l.Images {
		l.Images[i] = forModel(image) // for the later rounds too
		add(l.Images[i], fmt.Sprintf("design %d", i+1))
	}
	if !slices.ContainsFunc(turn.Failures, isPicture) {
		return images
	}
	for _, shot := range l.attempts[len(l.attempts)-1].shots {
		if shot.Design == nil {
			continue
		}
		page := fmt.Sprintf("%s at %d px", shot.Route, shot.Width)
		if len(l.Images) == 0 {
			add(shot.Design, "the design of "+page)
		}
		add(shot.After, "the screenshot of "+page)
		add(shot.Heat, "the heat map of "+page)
	}
	return images
}

func isPicture(check verify.Check) bool { return check.Name == verify.PictureCheck }

// likeness grows as an attempt's pages come closer to their design images.
func (a attempt) likeness() (sum float64) {
	for _, shot := range a.shots {
		sum += shot.SSIM - shot.Different
	}
	return sum
}
