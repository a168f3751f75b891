// Package project generates the React projects that the benchmark measures.
// Start at [Generate]. The same [Size] always gives the same bytes.
package project

import (
	"fmt"
	"maps"
)

// The files that the benchmark edits, relative to the project's root.
const (
	DesignFile = "design.pen"
	ThemeFile  = "src/theme.css"
	// ScreenFile implements the design's first screen.
	ScreenFile = "src/screens/overview/Overview.tsx"
)

// Formats of two texts on the first screen, which start at 0.
const (
	Subtitle = "Here is revision %d of the plan."
	Note     = "Build %d is live."
)

// Size says how large a project is.
type Size struct {
	// Files is the number of TSX files.
	Files int
	// DesignBytes, when set, pads the design to that size with screens that were never built.
	DesignBytes int
}

// Files maps slash-separated paths to contents.
type Files map[string]string

// Generate returns a project: a 500-node design, the few source files that
// implement it, and as many unrelated components as size asks for.
func Generate(size Size) (Files, error) {
	draw := newDesigner()
	screens := draw.builtScreens()
	files := implement(screens)
	if size.Files < len(files) {
		return nil, fmt.Errorf("a project needs at least %d source files, not %d", len(files), size.Files)
	}
	maps.Copy(files, features(size.Files-len(files)))

	design, err := draw.document(screens, size.DesignBytes)
	if err != nil {
		return nil, fmt.Errorf("encode the design: %w", err)
	}
	files[DesignFile] = design
	files[ThemeFile] = themeCSS()
	files["package.json"] = packageJSON
	files["pencil-sync.config.json"] = configJSON
	files[".gitignore"] = ".pencil-sync/\n"
	return files, nil
}

const packageJSON = `{
  "name": "bench",
  "private": true,
  "type": "module",
  "dependencies": { "lucide-react": "^1", "react": "^19", "react-dom": "^19" },
  "devDependencies": { "tailwindcss": "^4", "vite": "^8" }
}
`

// configJSON is read by both tools. A debounce of 0 is pencil-sync at its fastest.
const configJSON = `{
  "version": 1,
  "mappings": [
    {
      "id": "app",
      "penFile": "design.pen",
      "codeDir": "src",
      "codeGlobs": ["**/*.tsx", "**/*.css"],
      "styleFiles": ["theme.css"],
      "direction": "both"
    }
  ],
  "settings": { "debounceMs": 0 }
}
`
