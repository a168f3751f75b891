package element

import "fmt"

// Key names one fact that both sides can state: a token's value in a theme, or a
// node's property. It is always in the design's terms, since only designs have ids.
type Key struct {
	Token    string   `json:"token,omitempty"`
	Theme    Theme    `json:"theme,omitempty"`
	Node     string   `json:"node,omitempty"`
	Property Property `json:"property,omitempty"`
}

// Change is one fact that a side now states differently.
type Change struct {
	Key
	Subject string `json:"subject"`
	From    Value  `json:"from,omitzero"`
	To      Value  `json:"to,omitzero"`
	// Within holds the IDs of the node's ancestors, from its screen down.
	Within []string `json:"within,omitempty"`
}

// Op is the operation that carries a change to the other side.
type Op int

// The operations.
const (
	SetToken Op = iota
	SetText
	SetStyle
	Insert
	Delete
	Move
)

// Op returns the operation that the change calls for.
func (c Change) Op() Op {
	switch {
	case c.Token != "":
		return SetToken
	case c.Property == Content:
		return SetText
	case c.Property == Parent || c.Property == Order:
		return Move
	case c.Property != Presence:
		return SetStyle
	case c.To.Absent():
		return Delete
	default:
		return Insert
	}
}

// Screen returns the ID of the top-level node that the change lies in.
func (c Change) Screen() string {
	if len(c.Within) > 0 {
		return c.Within[0]
	}
	return c.Node
}

// Void reports whether the change ends where it began.
func (c Change) Void() bool {
	if c.Token != "" {
		return c.From.Equal(c.To)
	}
	return SameProperty(c.From, c.To)
}

// SameProperty reports whether a property is written alike in a and b. One that refers to a
// token stays the same when the token changes: that change belongs to the token.
func SameProperty(a, b Value) bool {
	return a.Ref == b.Ref && (a.Ref != "" || a.Equal(b))
}

// Refusal is the reason why an edit is not certain enough to be made.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Refuse returns a [Refusal].
func Refuse(format string, args ...any) error { return Refusal(fmt.Sprintf(format, args...)) }
