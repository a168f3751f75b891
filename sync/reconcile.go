package sync

import (
	"slices"

	"s2c/internal/config"
	"s2c/internal/element"
	"s2c/state"
)

// policy is everything besides the changes that decides their fate.
type policy struct {
	mapping string
	// flow is the mapping's direction, and only that of this pass; "" for both.
	flow, only config.Direction
	strategy   config.Strategy
	choices    []Choice
	guards     []state.Guard
}

type verdict int

const (
	// carry the change to the other side.
	carry verdict = iota
	// agree: both sides made it.
	agree
	conflict
	// wait for a pass in the change's direction.
	wait
	// drop it, as the mapping never writes that way. It becomes drift.
	drop
)

// decision is the fate of one change, or of two that answer each other.
type decision struct {
	verdict verdict
	change  state.Pending
	// rival is what the other side says instead, and stands for the real changes in against.
	rival   state.Pending
	against []state.Pending
	// stale is true when the design's change only brings back what s2c had replaced.
	stale bool
	// contested is true for a conflict's winner.
	contested bool
}

// sidedKey tells a change from all others.
type sidedKey struct {
	element.Key
	state.Side
}

// join adds new changes to those pending. A fact that changes twice keeps its first From,
// and one that has come back to it is no change.
func join(pending, fresh []state.Pending) []state.Pending {
	joined, positions := slices.Clone(pending), map[sidedKey]int{}
	for i, change := range joined {
		positions[sidedKey{change.Key, change.Side}] = i
	}
	for _, change := range fresh {
		i, ok := positions[sidedKey{change.Key, change.Side}]
		if !ok {
			positions[sidedKey{change.Key, change.Side}], joined = len(joined), append(joined, change)
			continue
		}
		change.From, change.Before = joined[i].From, joined[i].Before
		joined[i] = change
	}
	return slices.DeleteFunc(joined, func(change state.Pending) bool {
		return change.Void() || change.Property == element.Order && element.SameOrder(change.From.IDs(), change.To.IDs())
	})
}

// reconcile decides the fate of every change. It does no I/O.
func reconcile(changes []state.Pending, p policy) (decisions []decision) {
	for _, d := range pairUp(changes) {
		if d.change.Side == state.Design {
			d.stale = slices.ContainsFunc(p.guards, func(g state.Guard) bool { return undoes(d.change.Change, g) })
		}
		switch {
		case len(d.against) > 0 && sameEnd(d.change.Change, d.rival.Change):
			d.verdict = agree
		case len(d.against) > 0 || d.stale:
			d = p.settle(d)
		default:
			d.verdict = p.admit(d.change.Side)
		}
		decisions = append(decisions, d)
	}
	return decisions
}

// pairUp sets each change against those of the other side that it clashes with: a change to
// the same fact, or, for a deletion, any change inside what it deletes.
func pairUp(changes []state.Pending) (decisions []decision) {
	taken := make([]bool, len(changes))
	inCode := map[element.Key]int{}
	for i, change := range changes {
		if change.Side == state.Code {
			inCode[change.Key] = i
		}
	}
	claim := func(i int, d decision) {
		taken[i], decisions = true, append(decisions, d)
	}
	for i, change := range changes {
		if k, ok := inCode[change.Key]; ok && change.Side == state.Design {
			taken[k] = true
			claim(i, decision{change: change, rival: changes[k], against: changes[k : k+1]})
		}
	}
	for i, change := range changes {
		if taken[i] || change.Op() != element.Delete {
			continue
		}
		d := decision{change: change, rival: opposite(change)}
		for k, other := range changes {
			if !taken[k] && other.Side != change.Side && other.Op() != element.Delete && (other.Node == change.Node || slices.Contains(other.Within, change.Node)) {
				taken[k], d.against = true, append(d.against, other)
			}
		}
		claim(i, d)
	}
	for i, change := range changes {
		if !taken[i] {
			claim(i, decision{change: change, rival: opposite(change)})
		}
	}
	return decisions
}

// opposite is the change by which the other side would put a fact back as it was.
func opposite(change state.Pending) state.Pending {
	change.Side, change.From, change.To, change.Held = change.Side.Other(), change.To, change.From, false
	return change
}

func sameEnd(a, b element.Change) bool {
	if a.Property == element.Order {
		return element.SameOrder(a.To.IDs(), b.To.IDs())
	}
	return a.To.Equal(b.To)
}

// undoes reports whether a change brings back a value that a guarded write replaced.
func undoes(change element.Change, guard state.Guard) bool {
	return change.Key == guard.Key && slices.ContainsFunc(guard.Was, func(was element.Value) bool {
		return sameEnd(change, element.Change{Key: change.Key, To: was})
	})
}

func (p policy) admit(side state.Side) verdict {
	switch direction := directionFrom(side); {
	case p.flow != config.Both && p.flow != direction:
		return drop
	case p.only != "" && p.only != direction:
		return wait
	default:
		return carry
	}
}

// settle turns a conflict into the winner's change, if anything names a winner.
func (p policy) settle(d decision) decision {
	winner := p.winner(d)
	if winner == "" {
		d.verdict = conflict
		return d
	}
	if winner != d.change.Side {
		loser := d.change
		d.change, d.rival = d.rival, loser
		// Edits inside what the loser deleted still have to follow, once it is back.
		d.against = slices.DeleteFunc(slices.Clone(d.against), func(other state.Pending) bool { return other.Key == loser.Key })
	} else {
		d.against = nil
	}
	d.change.From, d.contested = d.rival.To, true
	if d.verdict = carry; p.admit(winner) == drop {
		d.verdict = drop
	}
	return d
}

func (p policy) winner(d decision) state.Side {
	for _, choice := range p.choices {
		if choice.Conflict == d.conflict(p) && choice.Winner != "" {
			return choice.Winner
		}
	}
	repeated := d.stale && slices.ContainsFunc(p.guards, func(g state.Guard) bool { return g.Key == d.change.Key && g.Repeat })
	switch {
	case p.only == config.PenToCode && p.admit(state.Design) == carry, p.only == "" && p.strategy == config.PenWins && !repeated:
		if d.stale {
			return "" // only a person may let a stale save undo the code
		}
		return state.Design
	case p.only == config.CodeToPen && p.admit(state.Code) == carry, p.only == "" && (p.strategy == config.CodeWins || repeated):
		return state.Code
	default:
		return ""
	}
}

func (d decision) conflict(p policy) Conflict {
	c := Conflict{Mapping: p.mapping, Key: d.change.Key, Subject: d.change.Subject, Base: d.change.From, Design: d.change.To, Code: d.rival.To, Stale: d.stale}
	if c.Mergeable = !d.stale && p.flow == config.Both; d.change.Side == state.Code {
		c.Design, c.Code = c.Code, c.Design
	}
	return c
}
