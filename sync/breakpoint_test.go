package sync

import (
	"strings"
	"testing"
)

func TestAChangeToOneWidthGetsABreakpoint(t *testing.T) {
	compact, projects := stacks(t)
	desktop := strings.TrimSuffix(strings.TrimPrefix(compact, `"children":[`), "]")
	phone := replaced(t, strings.ReplaceAll(desktop, `1","name"`, `2","name"`), "1280", "390")
	wider := func(screen string) string { return replaced(t, screen, `"gap":24`, `"gap":40`) }
	code := replaced(t, projects["react-tailwind4"]["src/App.tsx"], "p-8", "p-8 lg:mx-auto")
	for want, screens := range map[string]string{
		"gap-6 p-8 lg:mx-auto lg:gap-10":     wider(desktop) + "," + phone,
		"gap-6 p-8 lg:mx-auto max-lg:gap-10": desktop + "," + wider(phone),
		"gap-10 p-8 lg:mx-auto":              wider(desktop) + "," + wider(phone),
	} {
		files := projects["react-tailwind4"]
		files["design.pen"], files["src/App.tsx"] = design(`"children":[`+desktop+","+phone+"]"), code
		p := newProject(t, t.TempDir(), files)
		p.sync(Request{})
		p.write("design.pen", design(`"children":[`+screens+"]"))
		p.sync(Request{})
		p.expect("src/App.tsx", replaced(t, code, "gap-6 p-8 lg:mx-auto", want))
	}
}
