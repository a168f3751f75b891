package source

import (
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/source/render"
	"s2c/internal/source/styling"
)

// variantViews returns, for each layer named like "Button/Outline", the component among views in that variant.
func (c *Code) variantViews(screen *element.Element, views []*render.View, viewport styling.Viewport) (variants []*render.View) {
	const most = 64
	seen := map[string]bool{}
	for layer := range screen.All() {
		component, _, isVariant := strings.Cut(layer.Name, "/")
		if !isVariant || seen[layer.Name] || len(seen) == most {
			continue
		}
		seen[layer.Name] = true
		for _, view := range views {
			if target := view.Target; target.Route == "" && showsOnly(view, strings.TrimSpace(component)) {
				target.Variant = layer.Name
				if variant := c.view(target, viewport); showsOnly(variant, layer.Name) {
					variants = append(variants, variant)
				}
			}
		}
	}
	return variants
}

// showsOnly reports whether a view is one element that goes by a name.
func showsOnly(view *render.View, name string) bool {
	shown := view.Root.Children
	return len(shown) == 1 && slices.ContainsFunc(shown[0].Source.Names, func(own string) bool { return strings.EqualFold(own, name) })
}
