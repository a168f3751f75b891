package sync

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/pencil"
	"s2c/state"
)

// With mcpConfigPath, the model's edits to the design go to the running editor, which holds them
// in memory. Their changes stay pending until a save brings them to the file.

const errOnlyInEditor = element.Refusal("the design cannot be read on disk, so only its editor can write it")

func (e *Engine) withEditor(ctx context.Context, use func(*pencil.Editor) error) error {
	editor, err := pencil.Connect(ctx, e.config.Settings.MCPConfigPath)
	if err != nil {
		return err
	}
	defer editor.Close()
	return use(editor)
}

func (e *Engine) sendToEditor(ctx context.Context, writes []edit.Write) error {
	return e.withEditor(ctx, func(editor *pencil.Editor) error {
		for _, write := range writes {
			if err := editor.Send(ctx, e.disk.Abs(write.Path), write.Before, write.After); err != nil {
				return err
			}
		}
		return nil
	})
}

// isSealed reports whether a design's bytes are for its editor alone. Half a save still starts as JSON does.
func (e *Engine) isSealed(text []byte) bool {
	text = bytes.TrimLeft(text, edit.BOM+" \t\r\n")
	return e.config.Settings.MCPConfigPath != "" && len(text) > 0 && (text[0] != '{' && text[0] != '/' && text[0] != '<' || bytes.IndexByte(text, 0) >= 0)
}

func (j *job) readThroughEditor(path string) (text []byte, err error) {
	err = j.withEditor(j.ctx, func(editor *pencil.Editor) error {
		text, err = editor.Read(j.ctx, j.disk.Abs(path))
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("is encrypted or binary, and its editor did not give it: %w", err)
	}
	return text, nil
}

func (j *job) ensureNotSealed(path string) error {
	if isDesign(path) && j.config.Settings.MCPConfigPath != "" {
		if text, _ := j.disk.Read(path); j.isSealed(text) {
			return errOnlyInEditor
		}
	}
	return nil
}

// withoutNewID tells an insertion by its words, since the editor picks the IDs of new nodes.
func (j *job) withoutNewID(change element.Change) element.Change {
	if node := j.now.design.Element(change.Node); change.Op() == element.Insert && node != nil {
		change.Node, change.To = "", element.Text(mirror.Words(node))
	}
	return change
}

// absorbSent takes out of a save what the editor was sent, and settles the changes that this was for.
func (j *job) absorbSent(fresh []state.Pending) []state.Pending {
	j.next.Proposals = slices.DeleteFunc(j.next.Proposals, func(p state.Proposal) bool {
		count := len(fresh)
		for _, sent := range p.Sent {
			if i := slices.IndexFunc(fresh, func(change state.Pending) bool {
				saved := j.withoutNewID(change.Change)
				return change.Side == state.Design && saved.Key == sent.Key && slices.Equal(saved.Within, sent.Within) && sameEnd(saved, sent)
			}); i >= 0 {
				fresh = slices.Delete(fresh, i, i+1)
			}
		}
		if len(fresh) == count {
			return false
		}
		j.next.Pending = slices.DeleteFunc(j.next.Pending, func(change state.Pending) bool {
			isDone := change.Attempt != nil && change.Attempt.Run == p.Run
			if isDone {
				j.settle(&task{Pending: change, route: ModelRoute, writes: []edit.Write{{Path: j.design}}})
			}
			return isDone
		})
		return true
	})
	return fresh
}
