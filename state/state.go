// Package state remembers what each side last said, and what s2c did about it. It stores
// plain data and decides nothing. Start at [Store]; docs/architecture.md describes the files.
package state

import (
	"maps"
	"slices"
	"time"

	"s2c/internal/element"
)

// State is everything but the files' bytes.
type State struct {
	// Branch is the key in Branches that was in use last; "" without git.
	Branch   string             `json:"branch"`
	Branches map[string]*Branch `json:"branches"`
	// Runs is the journal, oldest first.
	Runs    []*Run `json:"runs,omitempty"`
	LastRun int    `json:"lastRun"`
	// PackLimit is the size at which the pack is next cleared of dead blobs.
	PackLimit int64 `json:"packLimit,omitempty"`
}

// Branch holds the bases of one git branch.
type Branch struct {
	// Commit is where the branch stood when its bases last moved.
	Commit string    `json:"commit,omitempty"`
	Used   time.Time `json:"used"`
	// Bases is keyed by mapping id.
	Bases map[string]*Base `json:"bases"`
}

// Base is what both sides of a mapping last said: the files as they were last seen,
// less the changes that are still pending.
type Base struct {
	// Design is the design's path, and Scope sums up the settings that choose the sources.
	Design string `json:"design"`
	Scope  string `json:"scope"`
	Files  Files  `json:"files"`
	// Libraries and TokenFiles are those of Files that the design imports, and that may declare tokens.
	Libraries  []string `json:"libraries,omitempty"`
	TokenFiles []string `json:"tokenFiles,omitempty"`

	// Unread has the reason for each of Files whose size or encoding keeps it from being read, or whose tokens do not parse.
	Unread map[string]string `json:"unread,omitempty"`

	// Arrival is set from a branch switch until the files have been looked at.
	Arrival *Arrival `json:"arrival,omitempty"`

	Pending []Pending `json:"pending,omitempty"`
	Guards  []Guard   `json:"guards,omitempty"`
	// Proposals are the model's edits that wait for a person, and Learned the links that its edits revealed.
	Proposals []Proposal `json:"proposals,omitempty"`
	Learned   []Link     `json:"learned,omitempty"`
	// Removals are the latest deletions that were carried across, oldest first.
	Removals []Removal `json:"removals,omitempty"`
	// Deliveries are the latest edits to sources that nobody has saved since, oldest first.
	Deliveries []Delivery `json:"deliveries,omitempty"`
	Trail      Trail      `json:"trail,omitzero"`
	// Drafts are the screens that were drawn since the first run, and may be explorations.
	Drafts []string `json:"drafts,omitempty"`
	// TokenDrift counts the tokens on which the sides disagree.
	TokenDrift int `json:"tokenDrift,omitempty"`
	// Counted is false while TokenDrift and Screens are out of date.
	Counted bool `json:"counted,omitempty"`
	// Pins sums up the pins that Screens were linked with.
	Pins Hash `json:"pins,omitzero"`
	// Screens is keyed by the ID of a top-level node.
	Screens map[string]Screen `json:"screens,omitempty"`
}

// Arrival tells which commit a branch switch put in the work tree.
type Arrival struct {
	Commit string `json:"commit"`
	// Returned is true when the branch already had a base of its own.
	Returned bool `json:"returned,omitempty"`
}

// Screen is what linking a screen last found.
type Screen struct {
	// Files are the sources that it was linked through.
	Files []string `json:"files,omitempty"`
	// Nodes counts its nodes, Linked those with a certain link, and Drift the disagreements.
	Nodes  int `json:"nodes,omitempty"`
	Linked int `json:"linked,omitempty"`
	Drift  int `json:"drift,omitempty"`
	// Stale is true when the screen or its files have changed since.
	Stale bool `json:"stale,omitempty"`
}

// Side is the design or the code.
type Side string

// The sides.
const (
	Design Side = "design"
	Code   Side = "code"
)

// Other returns the opposite side.
func (s Side) Other() Side {
	if s == Design {
		return Code
	}
	return Design
}

// Pending is a change that has not reached the other side.
type Pending struct {
	element.Change
	Side Side `json:"side"`
	// Outcome and Reason say what became of the last attempt.
	Outcome string `json:"outcome"`
	Reason  string `json:"reason"`
	// Held is true for a deletion that waits for `s2c apply`.
	Held bool `json:"held,omitempty"`
	// Before is the design as it was when a node's change was first seen, which its links rest on.
	Before Hash `json:"before,omitzero"`
	// Insertion is set for an element that the code added or moved.
	Insertion *Insertion `json:"insertion,omitempty"`
	// Markup sums up the markup that the code added or deleted, and its place.
	Markup Hash `json:"markup,omitzero"`

	// Refusal is why the fast paths refused a change that the model may try.
	Refusal string `json:"refusal,omitempty"`
	// Requested is true for a screen that is to be built, and Merge for a conflict that is to be merged.
	Requested bool `json:"requested,omitempty"`
	Merge     bool `json:"merge,omitempty"`
	// Attempt is set once the model has been asked.
	Attempt *Attempt `json:"attempt,omitempty"`
}

// Insertion is a new element and its place, in the design's terms.
type Insertion struct {
	Parent  string           `json:"parent"`
	After   string           `json:"after,omitempty"`
	Element *element.Element `json:"element,omitempty"`
	// Like is set when Element is a changed copy of that node.
	Like string `json:"like,omitempty"`
	// Words are what it says, and Refusal why there is no Element.
	Words   string `json:"words,omitempty"`
	Refusal string `json:"refusal,omitempty"`
}

// Removal remembers what a deletion took from the other side, in case it is taken back.
type Removal struct {
	// Side is the one that deleted.
	Side Side   `json:"side"`
	Node string `json:"node"`
	// Design is the version that last had the node, and Writes are the edits to the code.
	Design Hash    `json:"design"`
	Writes []Write `json:"writes,omitempty"`
	// Markup is the [Pending.Markup] of a deletion in the code.
	Markup Hash `json:"markup,omitzero"`
}

// Delivery remembers the design's changes that a write to a source carried, in case a stale copy is saved over it.
type Delivery struct {
	Write
	Changes []Pending `json:"changes"`
}

// Guard remembers a write to the design until a save from the editor shows that it was seen.
type Guard struct {
	element.Key
	// Was holds each value that s2c replaced, which a stale save would bring back.
	Was []element.Value `json:"was"`
	// Repeat is true once a person chose the code over such a save.
	Repeat bool `json:"repeat,omitempty"`
}

// Clone returns a copy that can be changed on its own.
func (b *Base) Clone() *Base {
	clone := *b
	clone.Files, clone.Screens = b.Files.Clone(), maps.Clone(b.Screens)
	clone.Unread = maps.Clone(b.Unread)
	clone.Pending, clone.Guards = slices.Clone(b.Pending), slices.Clone(b.Guards)
	clone.Removals, clone.Drafts = slices.Clone(b.Removals), slices.Clone(b.Drafts)
	clone.Proposals, clone.Learned = slices.Clone(b.Proposals), slices.Clone(b.Learned)
	clone.Deliveries = slices.Clone(b.Deliveries)
	return &clone
}

// SetUnread records why a file cannot be read, or with "" that it can.
func (b *Base) SetUnread(path, reason string) {
	switch {
	case reason == "":
		delete(b.Unread, path)
	case b.Unread == nil:
		b.Unread = map[string]string{path: reason}
	default:
		b.Unread[path] = reason
	}
}

// Enter makes a branch the current one.
func (s *State) Enter(name string, branch *Branch) {
	if s.Branches == nil {
		s.Branches = map[string]*Branch{}
	}
	branch.Used = time.Now()
	s.Branch, s.Branches[name] = name, branch
}

// MostBranches is how many are kept, unless more have work left.
const MostBranches = 20

// ForgetBranches drops those unused for longest while there are too many. One with work left stays for as long as it exists.
func (s *State) ForgetBranches(exists func(name string) bool) {
	byUse := func(a, b string) int { return s.Branches[a].Used.Compare(s.Branches[b].Used) }
	hasWorkLeft := func(base *Base) bool { return len(base.Pending)+len(base.Proposals) > 0 }
	for _, name := range slices.SortedFunc(maps.Keys(s.Branches), byUse) {
		if len(s.Branches) <= MostBranches || name == s.Branch {
			return
		}
		if !slices.ContainsFunc(slices.Collect(maps.Values(s.Branches[name].Bases)), hasWorkLeft) || !exists(name) {
			delete(s.Branches, name)
		}
	}
}
