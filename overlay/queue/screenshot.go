package queue

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"

	"s2c/internal/edit"
)

const (
	shotsDir           = "shots"
	maxScreenshotBytes = 8 << 20
)

var extensions = map[string]string{"image/png": ".png", "image/jpeg": ".jpg", "image/webp": ".webp"}

type screenshot struct {
	extension string
	image     []byte
}

func parseScreenshot(dataURL string) (screenshot, error) {
	head, encoded, _ := strings.Cut(dataURL, ";base64,")
	image, err := base64.StdEncoding.DecodeString(encoded)
	kind := http.DetectContentType(image)
	if err != nil || head != "data:"+kind || extensions[kind] == "" || len(image) > maxScreenshotBytes {
		return screenshot{}, fmt.Errorf("%w: a screenshot is a data URL of a PNG, JPEG or WebP image of at most %d MB", ErrInvalid, maxScreenshotBytes>>20)
	}
	return screenshot{extensions[kind], image}, nil
}

// saveScreenshot returns the file's path from the folder's parent.
func (f *Folder) saveScreenshot(id string, shot screenshot) (string, error) {
	name := path.Join(shotsDir, id+shot.extension)
	if err := os.MkdirAll(f.path(shotsDir), 0o777); err != nil {
		return "", err
	}
	return path.Join(filepath.Base(f.Dir), name), edit.WriteFile(f.path(name), shot.image)
}

// RestoreScreenshot puts back what [Folder.ReadScreenshot] returned before the item was retired.
func (f *Folder) RestoreScreenshot(item Item, image []byte) error {
	if image == nil {
		return nil
	}
	_, err := f.saveScreenshot(item.ID, screenshot{extensions[http.DetectContentType(image)], image})
	return err
}

// ReadScreenshot returns an item's image, or nil. Like removeScreenshots it goes by the id, as the path in an item could name any file.
func (f *Folder) ReadScreenshot(item Item) []byte {
	if item.Screenshot == "" || !idSyntax().MatchString(item.ID) {
		return nil
	}
	for kind, extension := range extensions {
		image, err := os.ReadFile(f.path(path.Join(shotsDir, item.ID+extension)))
		if err == nil && http.DetectContentType(image) == kind {
			return image
		}
	}
	return nil
}

func (f *Folder) removeScreenshots(ids []string) error {
	for _, id := range ids {
		if !idSyntax().MatchString(id) {
			continue
		}
		for _, extension := range extensions {
			if err := os.Remove(f.path(path.Join(shotsDir, id+extension))); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	return nil
}
