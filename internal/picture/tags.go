package picture

import (
	"bytes"
	"image"

	"github.com/kovidgoyal/imaging"
	"github.com/kovidgoyal/imaging/prism/meta"
	"github.com/kovidgoyal/imaging/prism/meta/autometa"
	"github.com/rwcarlsen/goexif/exif"
)

// uprights undo each EXIF orientation.
var uprights = map[int]func(image.Image) image.Image{
	2: imaging.FlipH, 3: imaging.Rotate180, 4: imaging.FlipV, 5: imaging.Transpose, 6: imaging.Rotate270, 7: imaging.Transverse, 8: imaging.Rotate90,
}

// tagsOf returns nil for a file with no colour profile but sRGB, and no EXIF data.
func tagsOf(data []byte) *meta.Data {
	tags, _, err := autometa.Load(bytes.NewReader(data))
	if err != nil || tags == nil {
		return nil
	}
	if profile, _ := tags.ICCProfile(); (profile == nil || profile.IsSRGB()) && len(tags.ExifData()) == 0 {
		return nil
	}
	return tags
}

// asShown returns an image in sRGB and upright, as a browser shows it: a Mac's screenshots, for one, are in Display P3.
// A browser too passes over a tag that it cannot read.
func asShown(img image.Image, tags *meta.Data) image.Image {
	if profile, _ := tags.ICCProfile(); profile != nil {
		if converted, err := imaging.ConvertToSRGB(profile, imaging.Relative, true, img); err == nil {
			img = converted
		}
	}
	if fields, _ := tags.Exif(); fields != nil {
		if field, err := fields.Get(exif.Orientation); err == nil && field.Count > 0 {
			if orientation, _ := field.Int(0); uprights[orientation] != nil {
				return uprights[orientation](img)
			}
		}
	}
	return img
}
