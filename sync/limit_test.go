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
