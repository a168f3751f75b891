package pencil

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
)

// premise is something about a part that must be in the editor as it is in the file.
type premise struct {
	address         string
	properties      []string
	children, whole bool
}

// Send makes in the editor the edit that turns before into after, two versions of the design at
// the absolute path file. The editor keeps it in memory until it saves, and chooses the ids of new
// nodes. Send refuses, and writes nothing, if the editor no longer has what the edit changes as
// before has it; so an edit that was sent already is refused too.
func (e *Editor) Send(ctx context.Context, file string, before, after []byte) error {
	if err := e.CanWrite(); err != nil {
		return err
	}
	old, oldErr := parseDocument(before)
	now, nowErr := parseDocument(after)
	if err := cmp.Or(oldErr, nowErr); err != nil {
		return fmt.Errorf("cannot edit %s through the Pencil server: %w", filepath.Base(file), err)
	}
	p, err := newPlan(old, now)
	if err != nil || len(p.calls)+len(p.variables) == 0 {
		return err
	}
	live, err := e.readBack(ctx, file, p)
	if err != nil {
		return err
	}
	if difference := p.differenceIn(live); difference != "" {
		return fmt.Errorf("in the editor, %s; open %s there and save it, then sync again", difference, filepath.Base(file))
	}
	// RACE: an edit made in the editor between the read and the write is overwritten.
	if err := e.dialect.write(ctx, file, p.calls, p.variableEdit(live)); err != nil {
		return err
	}
	return e.ensureRemovalsTook(ctx, file, p)
}

// readBack returns the editor's document, with only the screens that a plan touches read in full.
func (e *Editor) readBack(ctx context.Context, file string, p *plan) (*document, error) {
	touched := map[string]bool{}
	for _, premise := range p.premises {
		touched[p.before.screenOf(p.owner(premise.address))] = true
	}
	whole, err := e.read(ctx, file, func(id string) bool { return touched[id] })
	return newDocument(whole), err
}

// owner returns the instance of an override that states nothing yet, and any other address as it is.
func (p *plan) owner(address string) string {
	if p.before.parts[address] == nil {
		return p.after.at(address).parent
	}
	return address
}

// differenceIn describes the first premise that the editor's document does not bear out, if any.
func (p *plan) differenceIn(live *document) string {
	if screens := p.before.at(root).children; len(screens) > 0 && !slices.ContainsFunc(screens, func(id string) bool { return live.parts[id] != nil }) {
		return "another design is open"
	}
	for _, premise := range p.premises {
		old, now := p.before.at(premise.address), live.at(premise.address)
		changed := differingKeys(old.properties, now.properties)
		changed = slices.DeleteFunc(changed, func(key string) bool { return !slices.Contains(premise.properties, key) })
		subject := cmp.Or(premise.address, "the canvas")
		switch {
		case live.parts[p.owner(premise.address)] == nil || old.replacement != now.replacement:
			return subject + " is missing"
		case len(changed) > 0:
			return subject + " has another " + strings.Join(changed, ", ")
		case premise.children && !slices.Equal(old.children, now.children):
			return subject + " has other children"
		case premise.whole && !reflect.DeepEqual(old.whole, now.whole):
			return subject + " has changed"
		}
	}
	for _, name := range p.variables {
		if !reflect.DeepEqual(p.before.variables[name], live.variables[name]) {
			return "the variable " + name + " has changed"
		}
	}
	return ""
}

// variableEdit is what becomes of the editor's variables.
type variableEdit struct {
	// set is merged in before the nodes are edited, as they may refer to it.
	set object
	// kept, unless it is nil, replaces all variables afterwards: there is no other way to remove one.
	kept object
	// original is all the variables as they were.
	original object
}

func (p *plan) variableEdit(live *document) variableEdit {
	edit, all := variableEdit{set: object{}, original: live.variables}, object{}
	maps.Copy(all, live.variables)
	for _, name := range p.variables {
		if variable := p.after.variables[name]; variable != nil {
			edit.set[name], all[name] = variable, variable
		} else {
			delete(all, name)
			edit.kept = all
		}
	}
	return edit
}

// ensureRemovalsTook reads removed properties back, as no release documents how to remove one.
func (e *Editor) ensureRemovalsTook(ctx context.Context, file string, p *plan) error {
	var live *document
	for _, premise := range p.premises {
		for _, key := range premise.properties {
			if p.after.at(premise.address).properties[key] != nil {
				continue
			}
			if live == nil {
				var err error
				if live, err = e.readBack(ctx, file, p); err != nil {
					return fmt.Errorf("the edit was sent, but could not be read back: %w", err)
				}
			}
			if reflect.DeepEqual(live.at(premise.address).properties[key], p.before.at(premise.address).properties[key]) {
				return fmt.Errorf("the editor took the edit, but kept the %s of %s; reset it there", key, premise.address)
			}
		}
	}
	return nil
}
