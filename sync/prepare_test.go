package sync

import (
	"fmt"
	"testing"
)

// copiesProject has one page, which the design draws on two screens.
func copiesProject(t *testing.T) *project {
	const screen = `{"type":"frame","id":"s%[1]d","name":"Home","layout":"vertical","children":[
		{"type":"text","id":"a%[1]d","content":"Welcome to the harbour"},{"type":"text","id":"b%[1]d","content":"Boats leave every morning"}]}`
	return newProject(t, t.TempDir(), map[string]string{
		"design.pen":   design(`"children":[` + fmt.Sprintf(screen, 1) + "," + fmt.Sprintf(screen, 2) + "]"),
		"src/Home.tsx": "export default function Home() {\n  return <main><h1>Welcome to the harbour</h1><p>Boats leave every morning</p></main>;\n}\n",
	})
}

func prepareAll(t *testing.T, e *Engine) {
	for moments := 0; e.prepare(t.Context(), ""); moments++ {
		if moments > mostPrepared {
			t.Fatal("preparing does not end")
		}
	}
}

func TestASaveFindsItsScreensLinked(t *testing.T) {
	p := copiesProject(t)
	p.sync(Request{})
	e, saved := p.engine(), p.read(".s2c/state.json")
	prepareAll(t, e)
	p.expect(".s2c/state.json", saved)
	prepared := e.mappings[0].linkings["s2"].Screen

	p.replace("src/Home.tsx", "morning", "evening")
	var used bool
	_, err := e.Sync(t.Context(), Request{hints: []string{"src/Home.tsx"}, then: func(j *job) error {
		used = j.screens[j.before.design.Screen("s2")] == prepared
		return nil
	}})
	if p.must(err); prepared == nil || !used {
		t.Error("the save linked the screen again")
	}
}

func TestPreparingChangesNoResult(t *testing.T) {
	warm, cold := copiesProject(t), copiesProject(t)
	e := warm.engine()
	_, err := e.Sync(t.Context(), Request{})
	warm.must(err)
	cold.sync(Request{})
	for _, save := range [][]string{
		{"src/Home.tsx", "morning", "evening"},
		{"design.pen", "harbour", "quay", "harbour", "quay"},
		{"src/Home.tsx", "<p>", "<p>Tickets are sold on board</p><p>"},
		{"design.pen", "on board", "ashore", "on board", "ashore"},
		{"src/Home.tsx", "quay", "pier", "evening", "night"},
	} {
		prepareAll(t, e)
		warm.replace(save[0], save[1:]...)
		cold.replace(save[0], save[1:]...)
		report, err := e.Sync(t.Context(), Request{hints: save[:1], patient: true})
		if warm.must(err); len(report.Writes) != 1 || report.HasLeftovers() {
			t.Fatalf("%q was not carried: %s", save, reasons(report))
		}
		cold.sync(Request{})
		warm.expect("src/Home.tsx", cold.read("src/Home.tsx"))
		if got, want := portrait(t, warm.read("design.pen")), portrait(t, cold.read("design.pen")); got != want {
			t.Fatalf("after %q the design is\n%s\nand not\n%s", save, got, want)
		}
	}
}
