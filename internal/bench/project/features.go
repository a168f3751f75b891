package project

import (
	_ "embed"
	"fmt"
	"regexp"
	"strconv"
)

const filesPerFolder = 50

//go:embed feature.tsx.tmpl
var featureTemplate string

var placeholder = regexp.MustCompile(`%[a-z]+%`)

// features writes the bulk of a project: components that the design does not draw.
func features(count int) Files {
	w := newWriter(2)
	files := make(Files, count)
	for i := range count {
		name := pascalCase(w.title()) + strconv.Itoa(i%filesPerFolder)
		folder := i / filesPerFolder
		path := fmt.Sprintf("src/features/%s-%d/%s.tsx", nouns[folder%len(nouns)], folder, name)
		files[path] = w.feature(name)
	}
	return files
}

// feature fills the template. A name, noun or icon is the same throughout the file; the rest vary.
func (w writer) feature(name string) string {
	noun, icon := w.pick(nouns), capitalise(w.pick(icons))
	fillers := map[string]func() string{
		"%name%":     func() string { return name },
		"%noun%":     func() string { return noun },
		"%icon%":     func() string { return icon },
		"%title%":    w.title,
		"%action%":   w.action,
		"%sentence%": w.sentence,
		"%step%":     func() string { return strconv.Itoa(1 + w.random.IntN(8)) },
	}
	return placeholder.ReplaceAllStringFunc(featureTemplate, func(key string) string { return fillers[key]() })
}
