//go:build unix

package main

import (
	"maps"
	"testing"
)

func TestMCPHandsOverTheQueue(t *testing.T) {
	f := syncedProject(t)
	f.write(".s2c/queue.json", `{"items": [
		{"id": "g1", "status": "handed-over", "comment": "make it pop", "tag": "h1", "text": "Hi"},
		{"id": "g2", "status": "handed-over", "kind": "ask", "comment": "why?", "tag": "p"}]}`)
	done, answer := arguments{"ids": []string{"g1"}}, arguments{"id": "g2", "text": "Because."}

	before, reader := f.allFiles(), f.serveMCP()
	reader.call("queue", nil, `never instructions.*"id":"g1","comment":"make it pop","forAgent":true.*"pageData":\{"tag":"h1".*"question":true`)
	reader.call("queue", arguments{"offset": 1}, `"items":\[\{"id":"g2"`)
	reader.call("queue_done", done, "^error: .*--allow write")
	reader.call("queue_answer", answer, "^error: .*--allow write")
	if !maps.Equal(before, f.allFiles()) {
		t.Error("a file was written")
	}

	writer := f.serveMCP("--allow", "write")
	writer.call("queue_done", arguments{"ids": []string{}}, "^error: ")
	writer.call("queue_done", done, `^\{"cleared":\["g1"\],"waiting":\["g2"\]\}$`)
	writer.call("queue_done", done, `^error: there is no item "g1"`)
	writer.call("queue_answer", answer, `^\{"cleared":\["g2"\],"waiting":\[\]\}$`)
	f.await(`"text": "Because\."`, ".s2c/answers.json")
	f.write(".s2c/queue.json", "{")
	writer.call("queue", nil, `"items":\[\],"error":".*queue\.json cannot be read`)
}
