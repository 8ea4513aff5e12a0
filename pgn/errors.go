package pgn

import (
	"errors"
	"fmt"
)

// The limits of one game.
const (
	maxGameSize = 16 << 20 // unless the Reader sets another
	maxDepth    = 1000
	maxTags     = 1000
)

// The cause of an [Error] wraps one of these, or one of package chess's errors.
var (
	ErrSyntax  = errors.New("malformed PGN")
	ErrVariant = errors.New("unsupported variant")
	ErrLimit   = errors.New("limit exceeded")

	// ErrLanguage comes from a lenient Reader, where setting its Language may help.
	ErrLanguage = errors.New("piece letters")

	// ErrDiagram comes from a lenient Reader that does not keep diagrams. See [Game.IsDiagram].
	ErrDiagram = errors.New("a diagram, not a game")
)

// ErrNotInTree reports a game that [Tree.Merge] cannot join to the tree.
var ErrNotInTree = errors.New("the game starts from a position that the tree does not have")

var (
	errTooDeep     = fmt.Errorf("%w: variations are nested over %d deep", ErrLimit, maxDepth)
	errTooManyTags = fmt.Errorf("%w: the game has over %d tags", ErrLimit, maxTags)
	errNoFEN       = errors.New("SetUp is 1 but there is no FEN tag, so the game starts from the usual position")
	errStaleRight  = errors.New("dropped a castling right that only Chess960 could have")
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

func formatSize(bytes int) string {
	if bytes%(1<<20) == 0 {
		return fmt.Sprintf("%d MiB", bytes>>20)
	}
	return fmt.Sprintf("%d bytes", bytes)
}
