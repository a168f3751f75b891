package source

import (
	"slices"
	"strings"
	"testing"

	"s2c/internal/element"
)

func TestViewsShowEachVariantThatALayerNames(t *testing.T) {
	project := shop()
	project["src/Cart.tsx"] = "import { Button } from './Button'\nexport const Cart = () => <Button>Pay</Button>"
	project["src/Button.tsx"] = `import { cva } from 'class-variance-authority'
const variants = cva('flex', { variants: { size: { default: 'p-2', lg: 'p-6' } }, defaultVariants: { size: 'default' } })
export const Button = ({ size, className, ...props }) => <button className={variants({ size, className })} {...props} />`
	sheet := &element.Element{Kind: element.KindBox, Name: "Components"}
	for _, name := range []string{"Button/Large", "Button/Danger"} {
		sheet.Append(&element.Element{Kind: element.KindBox, Name: name})
	}
	paddings, open := map[string]string{}, opener(t)
	views := open(project).Views(sheet)
	for _, view := range views {
		if button := view.Root.Children[0]; view.Target.File == "src/Button.tsx" {
			paddings[view.Target.Variant] = button.Get(element.Padding).Text
			if len(button.Children) != 1 || button.Children[0].Get(element.Content).Text != element.Hole {
				t.Errorf("the button holds %v, want a hole for its label", button.Children)
			}
		}
	}
	if len(paddings) != 2 || paddings[""] != "8" || paddings["Button/Large"] != "24" {
		t.Errorf("paddings by variant are %v", paddings)
	}

	// Once the option has another name the view falls back to the default, and its options say so.
	large := views[len(views)-1]
	project["src/Button.tsx"] = strings.Replace(project["src/Button.tsx"], "lg:", "big:", 1)
	if again := open(project).Again(large); !slices.Equal(large.Options, []string{"lg"}) || again.Options != nil {
		t.Errorf("the options were %v, and are %v", large.Options, again.Options)
	}
}
