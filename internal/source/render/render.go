package render

import "s2c/internal/element"

type pathIndex struct{}

// Render works out what a target shows.
func (p *Project) Render(target Target) *View {
	return &View{Root: &element.Element{Kind: element.KindBox, Source: &element.Source{File: target.File}}, Files: []string{target.File}}
}
