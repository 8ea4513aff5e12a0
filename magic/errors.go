package magic

import (
	"errors"
	"fmt"
)

// The kinds of error, for [errors.Is]. The error's own text gives the details. Errors from a context,
// a reader, a writer or the file system are passed on, so those can be tested for too.
var (
	// ErrArgument reports a problem, an option or an argument that is out of range.
	ErrArgument = errors.New("magic: invalid argument")
	// ErrMalformed reports a table, store, count, list or key file that cannot be understood.
	ErrMalformed = errors.New("magic: malformed input")
	// ErrVersion reports a table, store or count in a version of its format that is not known.
	ErrVersion = errors.New("magic: unknown version")
	// ErrWrongTable reports a well-formed table that would give a wrong answer.
	ErrWrongTable = errors.New("magic: wrong table")
	// ErrMismatch reports inputs that do not belong together, such as the store of another problem.
	ErrMismatch = errors.New("magic: inputs do not match")
	// ErrNotFound reports that no multiplier was found. More bits or more time may help.
	ErrNotFound = errors.New("magic: no multiplier found")
	// ErrDevice reports a Device that failed, or whose answer was wrong.
	ErrDevice = errors.New("magic: device failed")
)

// kindError gives an error a kind, and leaves its text as it is.
type kindError struct{ kind, err error }

func (e *kindError) Error() string   { return e.err.Error() }
func (e *kindError) Unwrap() []error { return []error{e.kind, e.err} }

// withKind gives err a kind, unless it is nil.
func withKind(kind, err error) error {
	if err == nil {
		return nil
	}
	return &kindError{kind, err}
}

func errorf(kind error, format string, args ...any) error {
	return withKind(kind, fmt.Errorf(format, args...))
}
