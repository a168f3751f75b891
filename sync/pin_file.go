package sync

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"s2c/internal/config"
	"s2c/internal/edit"
	"s2c/internal/jsontree"
)

const noPins = "{\n  \"version\": 1,\n  \"links\": []\n}\n"

// loadPins returns the pins of [PinFile], and its text.
func (e *Engine) loadPins() (pins []Pin, text []byte, err error) {
	text, err = edit.ReadFile(e.disk.Abs(PinFile), edit.LargestSource)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, []byte(noPins), nil
	}
	if !edit.IsText(text) {
		text = edit.Decode(text)
	}
	if err == nil {
		pins, _, err = parsePins(text)
	}
	if err != nil {
		return nil, nil, &config.Error{Problem: edit.InFile(PinFile, err).Error(), Fix: "correct or delete the file"}
	}
	return pins, text, nil
}

func parsePins(text []byte) (pins []Pin, root *jsontree.Node, err error) {
	tree, err := jsontree.Parse(text)
	if err != nil {
		return nil, nil, err
	}
	if tree.Root.Get("version").Float() > 1 {
		return nil, nil, errors.New("it is of a newer format; upgrade s2c")
	}
	var file struct {
		Version int   `json:"version"`
		Links   []Pin `json:"links"`
	}
	err = json.Unmarshal(tree.Root.Raw(), &file, json.RejectUnknownMembers(true))
	if fault, ok := errors.AsType[*json.SemanticError](err); ok {
		problem := fmt.Sprintf("%q has the wrong kind of value", fault.JSONPointer.LastToken())
		if errors.Is(err, json.ErrUnknownName) {
			problem = fmt.Sprintf("unknown key %q; a link has mapping, node, file, line, text and forbid", fault.JSONPointer.LastToken())
		}
		err = edit.FaultAt(text, tree.Root.Start+int(fault.ByteOffset), problem)
	} else if err == nil && !tree.Root.IsObject() {
		err = errors.New("it holds no object")
	}
	for i, pin := range file.Links {
		if pin.File != "" {
			file.Links[i].File = path.Clean(strings.ReplaceAll(pin.File, `\`, "/"))
		}
	}
	return file.Links, tree.Root, err
}

// replacePin edits the file in place, which keeps its comments and line ends.
func (e *Engine) replacePin(pin Pin) error {
	_, text, err := e.loadPins()
	for isDone := false; err == nil && !isDone; {
		var splices []edit.Splice
		if splices, isDone, err = pin.nextEdit(text); err == nil {
			text, err = edit.Apply(text, splices...)
		}
	}
	if err != nil {
		return err
	}
	return edit.WriteFile(e.disk.Abs(PinFile), text)
}

// nextEdit takes out one pin that p replaces, or when none is left puts p in its place in the order.
func (p Pin) nextEdit(text []byte) (splices []edit.Splice, isLast bool, err error) {
	pins, root, err := parsePins(text)
	if err != nil {
		return nil, false, err
	}
	list := root.Get("links")
	if i := slices.IndexFunc(pins, p.replaces); i >= 0 {
		return []edit.Splice{list.Remove(list.Children()[i])}, false, nil
	}
	if p.File == "" && !p.Forbid {
		return nil, true, nil
	}
	item, err := json.Marshal(p, json.OmitZeroStructFields(true))
	if !list.IsArray() {
		return []edit.Splice{root.Set("links", jsontree.Array(jsontree.JSON(item)))}, true, err
	}
	at := slices.IndexFunc(pins, func(other Pin) bool { return other.Mapping+"\n"+other.Node > p.Mapping+"\n"+p.Node })
	if at < 0 {
		at = len(pins)
	}
	return []edit.Splice{list.InsertItem(at, jsontree.JSON(item))}, true, err
}
