package pgn

import (
	"errors"
	"fmt"
)

// The limits of one game.
const (
	maxGameSize = 16 << 20
	maxDepth    = 1000
	maxTags     = 1000
)

// The cause of an [Error] wraps one of these, or one of package chess's errors.
var (
	ErrSyntax  = errors.New("malformed PGN")
	ErrVariant = errors.New("unsupported variant")
	ErrLimit   = errors.New("limit exceeded")
)

var (
	errTooLarge    = fmt.Errorf("%w: the game is over %d MiB", ErrLimit, maxGameSize>>20)
	errTooDeep     = fmt.Errorf("%w: variations are nested over %d deep", ErrLimit, maxDepth)
	errTooManyTags = fmt.Errorf("%w: the game has over %d tags", ErrLimit, maxTags)
	errNoFEN       = errors.New("SetUp is 1 but there is no FEN tag, so the game starts from the usual position")
)

// Error is a fault in one game. Reading can go on after it.
type Error struct {
	Game int // the game's place in the input, from 1
	Line int // from 1
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: game %d: %v", e.Line, e.Game, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

func syntaxError(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrSyntax, fmt.Sprintf(format, args...))
}
