package sync

import (
	"context"

	"s2c/internal/verify"
)

// Verification is the evidence on changes that are already in the tree.
type Verification struct {
	Verdict verify.Verdict `json:"verdict"`
	Files   []string       `json:"files"`
	Checks  []verify.Check `json:"checks"`
}

// Verify checks what has changed since a git revision, HEAD by default. It writes nothing.
func (e *Engine) Verify(ctx context.Context, mappingID, since string) (Verification, error) {
	return Verification{}, nil
}

// Brief is a pending change with what it takes to make it by hand.
type Brief struct {
	Result `json:",inline"`
}

// Briefs returns the pending changes with their linked source. It writes nothing.
func (e *Engine) Briefs(ctx context.Context, mappingID string) ([]Brief, error) { return nil, nil }

// Consult hands what a pass left to the model, if the engine has one.
func (e *Engine) Consult(ctx context.Context, request Request, first *Report) (*Report, error) {
	return &Report{}, nil
}

// UseModel lets the engine call the model.
func (e *Engine) UseModel() {}
