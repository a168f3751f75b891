package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	tea "charm.land/bubbletea/v2"
	"charm.land/huh/v2"
	"charm.land/lipgloss/v2"

	"s2c/internal/element"
	"s2c/state"
	"s2c/sync"
)

// answer settles one conflict, or it and all that follow. With neither winner nor merge it skips.
type answer struct {
	winner  state.Side
	merge   bool
	forRest bool
}

// askFirst asks about the first conflict. It returns those that the answer covers, and the choices made for them.
func (t *terminal) askFirst(ctx context.Context, conflicts []sync.Conflict) (covered []sync.Conflict, choices []sync.Choice, err error) {
	given, err := t.askConflict(ctx, conflicts[0], len(conflicts))
	if err != nil {
		return nil, nil, err
	}
	if covered = conflicts[:1]; given.forRest {
		covered = conflicts
	}
	for _, conflict := range covered {
		if given.winner != "" || given.merge && conflict.Mergeable {
			choices = append(choices, sync.Choice{Conflict: conflict, Winner: given.winner})
		}
	}
	return covered, choices, nil
}

func (t *terminal) askConflict(ctx context.Context, conflict sync.Conflict, left int) (given answer, err error) {
	options := []huh.Option[answer]{
		huh.NewOption("Skip, and decide later", answer{}),
		huh.NewOption("Use the design", answer{winner: state.Design}),
		huh.NewOption("Use the code", answer{winner: state.Code}),
	}
	if conflict.Mergeable {
		options = append(options, huh.NewOption("Merge the two, with the model if need be", answer{merge: true}))
	}
	if left > 1 {
		rest := fmt.Sprintf(" for all %d", left)
		options = append(options,
			huh.NewOption("Skip"+rest, answer{forRest: true}),
			huh.NewOption("Use the design"+rest, answer{winner: state.Design, forRest: true}),
			huh.NewOption("Use the code"+rest, answer{winner: state.Code, forRest: true}))
		if conflict.Mergeable {
			options = append(options, huh.NewOption("Merge"+rest, answer{merge: true, forRest: true}))
		}
	}
	title := fmt.Sprintf("Conflict: %s%s %s", t.inMapping(conflict.Mapping), harmless(conflict.Subject), harmless(string(conflict.Property)))
	err = t.ask(ctx, huh.NewSelect[answer]().Title(title).Description(sideBySide(conflict)).Options(options...).Value(&given))
	return given, err
}

func sideBySide(conflict sync.Conflict) string {
	column := func(heading string, value element.Value) string {
		text := spell(value.Plain())
		switch {
		case conflict.Property == element.Presence && value.Absent():
			text = "deleted"
		case conflict.Property == element.Presence:
			text = "there"
		case conflict.Property == element.Order:
			text = spell(value.IDs())
		}
		return lipgloss.NewStyle().Width(24).PaddingRight(2).Render(bold(heading) + "\n" + swatch(text) + text)
	}
	table := lipgloss.JoinHorizontal(lipgloss.Top, column("base", conflict.Base), column("design", conflict.Design), column("code", conflict.Code))
	if conflict.Stale {
		return "The design was saved over what s2c wrote to it. If that was not meant,\nuse the code, then reload the design in its editor.\n\n" + table
	}
	return table
}

// question ends the program when its form ends, which huh only does for a program of its own.
type question struct{ form *huh.Form }

func (q question) Init() tea.Cmd { return q.form.Init() }

func (q question) View() tea.View { return tea.NewView(q.form.View()) }

func (q question) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	_, command := q.form.Update(message)
	if q.form.State != huh.StateNormal {
		return q, tea.Quit
	}
	return q, command
}

// ask shows one field until it is answered. Other output goes on above it meanwhile.
// Anything but an answer, Ctrl+C included, is [context.Canceled].
func (t *terminal) ask(ctx context.Context, field huh.Field) error {
	form := huh.NewForm(huh.NewGroup(field))
	program := tea.NewProgram(question{form}, tea.WithOutput(os.Stderr), tea.WithoutSignalHandler())
	defer context.AfterFunc(ctx, func() { program.Send(tea.KeyPressMsg{Code: 'c', Mod: tea.ModCtrl}) })()
	t.printAbove(func(line string) { program.Send(tea.Println(line)()) })
	_, err := program.Run()
	t.printAbove(nil)
	if form.State != huh.StateCompleted {
		return errors.Join(context.Canceled, err)
	}
	return err
}

func (t *terminal) printAbove(show func(line string)) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.abovePrompt = show
}
