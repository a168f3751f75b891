package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"

	"s2c/internal/bench/project"
	"s2c/internal/config"
	"s2c/internal/page"
	"s2c/overlay/handover"
	"s2c/state"
)

// editByOverlay asks for the note's next text as a page would, and waits until the design has it too.
func (t *trial) editByOverlay(ctx context.Context) (float64, error) {
	var address struct{ Origin, Token string }
	text, err := os.ReadFile(filepath.Join(t.dir, config.LocalDir, handover.AddressFile))
	if err = errors.Join(err, json.Unmarshal(text, &address)); err != nil {
		return 0, err
	}
	return t.medianLanding(noteEdit, func(s save) (func() error, error) {
		body, err := retypeNote(s)
		if err != nil {
			return nil, err
		}
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, address.Origin+"/__s2c/queue", bytes.NewReader(body))
		if err != nil {
			return nil, err
		}
		request.Header.Set("Content-Type", "application/json")
		request.Header.Set("X-S2C-Token", address.Token)
		return func() error { return post(request) }, nil
	})
}

// retypeNote returns the request that has the same effect as a save of the note.
func retypeNote(s save) ([]byte, error) {
	code, err := os.ReadFile(s.saved)
	if err != nil {
		return nil, err
	}
	shown := fmt.Sprintf(project.Note, s.number-1)
	upToText, _, _ := bytes.Cut(code, []byte(shown))
	upToTag := upToText[:bytes.LastIndexByte(upToText, '<')]
	sum := state.Sum(code)
	stamp := page.Stamp{
		File: project.ScreenFile, Version: fmt.Sprintf("%x", sum[:4]),
		Line: 1 + bytes.Count(upToTag, []byte("\n")), Column: len(upToTag) - bytes.LastIndexByte(upToTag, '\n'),
	}
	target := map[string]any{"tag": "p", "text": shown, "stamp": stamp.String(), "count": 1}
	change := map[string]any{"op": page.SetText, "target": target, "value": fmt.Sprintf(project.Note, s.number)}
	return json.Marshal(map[string]any{"items": []any{map[string]any{"id": fmt.Sprint("note-", s.number), "edits": []any{change}}}})
}

func post(request *http.Request) error {
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	reply, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("the overlay answered %s: %s", response.Status, reply)
	}
	return errors.Join(err, response.Body.Close())
}
