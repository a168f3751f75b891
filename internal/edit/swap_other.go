//go:build !linux && !darwin

package edit

import "errors"

func exchange(_, _ string) error { return errors.ErrUnsupported }
