package main

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"

	"s2c/internal/page"
	"s2c/overlay/queue"
)

// post ROUTE JSON calls the overlay of a running watch, and prints the status and the reply.
func post(ts *testscript.TestScript, _ bool, args []string) {
	var address map[string]any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(".s2c/overlay.json")), &address))
	request, err := http.NewRequest(http.MethodPost, fmt.Sprint(address["origin"], "/__s2c/", args[0]), strings.NewReader(args[1]))
	ts.Check(err)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("X-S2C-Token", fmt.Sprint(address["token"]))
	response, err := http.DefaultClient.Do(request)
	ts.Check(err)
	text, err := io.ReadAll(response.Body)
	ts.Check(errors.Join(err, response.Body.Close()))
	_, err = fmt.Fprintln(ts.Stdout(), response.StatusCode, string(text))
	ts.Check(err)
}

// Each item retypes what the one before it wrote, so one that is lost or doubled leaves a refusal in the queue.
func TestKilledWatchLosesAndDoublesNothing(t *testing.T) {
	const count = 40
	dir, text := t.TempDir(), "Fresh beans, every week"
	s2c := func(args ...string) *exec.Cmd {
		command := exec.Command("s2c", args...)
		command.Dir, command.Env = dir, append(os.Environ(), "GORACE="+promptExit, "S2C_CLAUDE="+filepath.Join(dir, "no-claude"))
		return command
	}
	var items []queue.Item
	for i := range count {
		next := fmt.Sprint("Fresh beans, week ", i)
		title := page.Pick{Node: page.Node{Tag: "h1", Classes: "text-primary", Text: text}, Count: 1}
		items = append(items, queue.Item{Request: queue.Request{ID: fmt.Sprint("g", i), Edits: []page.Edit{{Op: page.SetText, Target: title, Value: next}}}})
		text = next
	}
	folder := queue.Own(dir)
	err := errors.Join(txtar.Write(loadProject(t), dir), s2c("sync").Run())
	if _, _, addErr := folder.Add(items...); err != nil || addErr != nil {
		t.Fatal(err, addErr)
	}
	left := func() string {
		found, err := folder.Read()
		for _, item := range found.Items {
			if item.Reason != "" {
				t.Errorf("%s is %s: %s", item.ID, item.Status, item.Reason)
			}
		}
		return fmt.Sprint(len(found.Items), err)
	}
	for kills, was := 0, left(); was != "0 <nil>" && !t.Failed(); kills, was = kills+1, left() {
		watch := s2c("watch", "--no-agent")
		if err := watch.Start(); err != nil {
			t.Fatal(err)
		}
		_, moved := waitFor("true", func() string { return fmt.Sprint(left() != was || t.Failed()) })
		time.Sleep(time.Duration(kills) * time.Millisecond) // so that each kill comes at another step
		if err := watch.Process.Kill(); err != nil || watch.Wait() == nil || !moved {
			t.Fatalf("stuck at %s: %v", was, err)
		}
	}
	for _, name := range []string{"design.pen", "src/App.tsx"} {
		if got, _ := os.ReadFile(filepath.Join(dir, name)); !strings.Contains(string(got), text) {
			t.Errorf("%s lacks %q:\n%s", name, text, got)
		}
	}
}
