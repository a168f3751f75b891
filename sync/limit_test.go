package sync

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"s2c/internal/edit"
	"s2c/internal/fault"
)

func nested(opener, inside, closer string, levels int) string {
	return strings.Repeat(opener, levels) + inside + strings.Repeat(closer, levels)
}

func TestASaveThatIsPastALimitChangesNothing(t *testing.T) {
	doubling := ""
	for i := range 40 {
		doubling += fmt.Sprintf(`{"id":"c%d","reusable":true,"children":[{"type":"ref","ref":"c%[2]d"},{"type":"ref","ref":"c%[2]d"}]},`, i, i+1)
	}
	const screens = `"children": [`
	p := shop(t)
	for _, c := range []struct{ file, before, added, want string }{
		{"design.pen", screens, nested(`{"children":[`, "", "]}", 300) + ",", "the limit is 200 levels"},
		{"design.pen", screens, nested(`["]",`, "", "]", 20_000) + ",", "the limit is 10000 levels"},
		{"design.pen", screens, doubling, "more than 200000 nodes"},
		{"design.pen", screens, `{"id":"c","reusable":true,"children":[{"type":"ref","ref":"c"}]},`, `puts the component "c" inside itself`},
		{"src/index.css", "--radius: ", nested("calc(", "1", ")", 300), "brackets are nested too deeply"},
		{heroFile, "return ", nested("(", "1", ")", 40_000) + "||", "code is nested too deeply"},
		{heroFile, "return ", strings.Repeat(" ", 3<<20), "larger than the limit of 2 MB"},
		{heroFile, "return ", strings.Repeat(" ", edit.LargestSource), "larger than the limit of 8 MB"},
		{heroFile, "export function Hero() {", `const a = [a, a]; return <p className={clsx(a)}>{a}</p>;`, "past the limit of 600 levels"},
	} {
		good := p.read(c.file)
		p.replace(c.file, c.before, c.before+c.added)
		if report := p.sync(Request{DryRun: true}); len(report.Writes) > 0 || !strings.Contains(told(report), c.want) {
			t.Errorf("want %q, but it says %s and writes %s", c.want, told(report), written(report))
		}
		p.write(c.file, good)
	}
}

func TestLibrariesThatMultiplyAreRefused(t *testing.T) {
	p := twoTokens(t)
	for i := range 30 {
		p.write(fmt.Sprint(i, ".pen"), design(fmt.Sprintf(`"imports":{"a":"%d.pen","b":"%[1]d.pen"}`, i+1)))
	}
	p.replace("design.pen", "{", `{"imports":{"a":"0.pen"},`)
	if report := p.sync(Request{}); !strings.Contains(told(report), "more than 200 imports of libraries") {
		t.Errorf("it says %s", told(report))
	}
}

func TestAPanicInAPassLosesNoSave(t *testing.T) {
	p := twoTokens(t)
	p.replace("design.pen", "#111111", "#AAAAAA")
	engine := p.engine()
	_, err := engine.Sync(t.Context(), Request{hints: []string{"design.pen"}, then: func(j *job) error { return errors.New(j.changed[9]) }})
	if _, ok := errors.AsType[*fault.Error](err); !ok || !strings.Contains(err.Error(), "TestAPanicInAPassLosesNoSave") {
		t.Fatalf("got %v", err)
	}
	// As under watch, the next pass hears only of another file.
	_, err = engine.Sync(t.Context(), Request{hints: []string{"src/a.css"}})
	p.must(err)
	p.expect("src/a.css", ":root {\n  --a: #aaaaaa;\n  --b: #222222;\n}\n")
}

func TestEditsWaitForBrokenSettings(t *testing.T) {
	const aliases = `{"compilerOptions": {"paths": {"ui/*": ["./src/components/*"]}}}`
	for _, c := range []struct{ file, broken, want string }{
		{"tsconfig.json", aliases[:40], "tsconfig.json:1"},
		{"package.json", "<<<<<<< HEAD\n{}", "package.json:1"},
		{"src/.gitignore", strings.Repeat("\n", edit.LargestSource+1), "larger than the limit of 8 MB"},
	} {
		p := shop(t)
		p.write("tsconfig.json", inUTF16(aliases))
		p.write("src/.gitignore", "")
		p.replace(homeFile, "../components/Hero", "ui/Hero")
		p.sync(Request{})
		good := p.read(c.file)
		p.write(c.file, c.broken)
		p.replace(heroFile, "just landed", "just in")
		if report := p.sync(Request{}); !report.HasFailures() || !strings.Contains(told(report), c.want) {
			t.Errorf("want %q, but it says %s", c.want, told(report))
		}
		p.write(c.file, good)
		if report := p.sync(Request{}); written(report) != "design.pen" {
			t.Errorf("the edit made while %s was broken is lost: %s%s", c.file, reasons(report), told(report))
		}
	}
}

func TestAnEditIsCheckedOnEveryScreen(t *testing.T) {
	compact, projects := stacks(t)
	screen := strings.TrimSuffix(strings.TrimPrefix(compact, `"children":[`), "]")
	var screens []string
	for i := range 45 {
		screens = append(screens, strings.ReplaceAll(screen, `1","name"`, fmt.Sprintf(`%d","name"`, i)))
	}
	draw := func() string { return design(`"children":[` + strings.Join(screens, ",") + "]") }
	p := newProject(t, t.TempDir(), projects["react-tailwind4"])
	p.write("design.pen", draw())
	p.sync(Request{})
	for i := range len(screens) - 1 {
		screens[i] = replaced(t, screens[i], `"gap":24`, `"gap":40`)
	}
	p.write("design.pen", draw())
	if report := p.sync(Request{}); len(report.Writes) > 0 || !strings.Contains(reasons(report), "does not change alike") {
		t.Errorf("the last screen was overruled: %s", reasons(report))
	}
}

func TestSettingsAsPeopleSaveThemStopNothing(t *testing.T) {
	p, _, _ := beans(t)
	for i, text := range []string{"", "// none yet\r\n/* {} */", edit.BOM + `{"extends": "@gone/base", /* a */ "a": 1, "a": 2,}`, "{\"author\": \"Ren\xe9\"}"} {
		p.write("tsconfig.json", text)
		p.write("src/fixtures/package.json", "{")
		p.replace(app, "Fresh", fmt.Sprint("Fresh ", i))
		if report := p.sync(Request{}); written(report) != "design.pen" {
			t.Errorf("with %q it says %s", text, told(report))
		}
	}
}
