package project

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// implement writes the code of screens: an entry, an App, and a component for each screen and section.
func implement(screens []*node) Files {
	files := Files{"src/main.tsx": entrySource}
	var imports, routes strings.Builder
	for _, screen := range screens {
		writeComponent(files, "src/screens/"+strings.ToLower(screen.Name), screen)
		fmt.Fprintf(&imports, "import { %[1]s } from \"./screens/%[2]s/%[1]s\";\n", screen.Name, strings.ToLower(screen.Name))
		fmt.Fprintf(&routes, "      {path === \"/%s\" && <%s />}\n", strings.ToLower(screen.Name), screen.Name)
	}
	files["src/App.tsx"] = fmt.Sprintf(appLayout, &imports, &routes)
	return files
}

// A component is one source file being written.
type component struct {
	markup   strings.Builder
	icons    map[string]bool
	sections []*node
}

// writeComponent adds root's file to dir, and a file for each section below it.
func writeComponent(files Files, dir string, root *node) {
	c := component{icons: map[string]bool{}}
	c.writeElement(root, "    ")

	var imports strings.Builder
	if len(c.icons) > 0 {
		fmt.Fprintf(&imports, "import { %s } from \"lucide-react\";\n", strings.Join(slices.Sorted(maps.Keys(c.icons)), ", "))
	}
	for _, section := range c.sections {
		fmt.Fprintf(&imports, "import { %[1]s } from \"./%[1]s\";\n", pascalCase(section.Name))
		writeComponent(files, dir, section)
	}
	name := pascalCase(root.Name)
	files[dir+"/"+name+".tsx"] = fmt.Sprintf(componentLayout, &imports, name, &c.markup)
}

func (c *component) writeElement(n *node, indent string) {
	opening := fmt.Sprintf("%s<%s className=%q", indent, n.tag, classes(n))
	switch n.Type {
	case "icon":
		c.icons[n.tag] = true
		fmt.Fprintf(&c.markup, "%s />\n", opening)
	case "text":
		fmt.Fprintf(&c.markup, "%s>%s</%s>\n", opening, n.Content, n.tag)
	default:
		fmt.Fprintf(&c.markup, "%s>\n", opening)
		for _, child := range n.Children {
			c.writeChild(child, indent+"  ")
		}
		fmt.Fprintf(&c.markup, "%s</%s>\n", indent, n.tag)
	}
}

func (c *component) writeChild(n *node, indent string) {
	if n.tag != "section" {
		c.writeElement(n, indent)
		return
	}
	c.sections = append(c.sections, n)
	fmt.Fprintf(&c.markup, "%s<%s />\n", indent, pascalCase(n.Name))
}

const pixelsPerStep = 4

var (
	fontSizes   = map[int]string{14: "sm", 16: "base", 18: "lg", 24: "2xl", 36: "4xl"}
	fontWeights = map[string]string{"normal": "normal", "500": "medium", "600": "semibold", "700": "bold"}
)

func classes(n *node) string {
	switch n.Type {
	case "icon":
		return fmt.Sprintf("size-%d text-%s", n.Width/pixelsPerStep, colourClass(n.Fill))
	case "text":
		return fmt.Sprintf("text-%s font-%s text-%s", fontSizes[n.FontSize], fontWeights[n.FontWeight], colourClass(n.Fill))
	default:
		return frameClasses(n)
	}
}

func frameClasses(n *node) string {
	list := []string{"flex"}
	addIf := func(applies bool, class string) {
		if applies {
			list = append(list, class)
		}
	}
	addIf(n.Width > 0, fmt.Sprint("w-", n.Width/pixelsPerStep))
	addIf(n.Layout == "vertical", "flex-col")
	addIf(n.Gap > 0, fmt.Sprint("gap-", n.Gap/pixelsPerStep))
	addIf(n.CornerRadius != "", "rounded-lg")
	addIf(n.Fill != "", "bg-"+colourClass(n.Fill))
	addIf(n.Padding > 0, fmt.Sprint("p-", n.Padding/pixelsPerStep))
	return strings.Join(list, " ")
}

func colourClass(fill string) string {
	if fill == Highlight.Hex() {
		return "[rgb(var(--color-highlight))]"
	}
	return strings.TrimPrefix(fill, "$")
}

const componentLayout = `%s
export function %s() {
  return (
%s  );
}
`

const appLayout = `%s
export function App() {
  const path = location.pathname;
  return (
    <>
%s    </>
  );
}
`

const entrySource = `import { createRoot } from "react-dom/client";
import { App } from "./App";
import "./theme.css";

createRoot(document.getElementById("root")!).render(<App />);
`
