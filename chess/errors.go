package chess

import "errors"

// Every error from this package wraps one of these.
var (
	ErrMalformedFEN    = errors.New("malformed FEN")
	ErrInvalidPosition = errors.New("impossible position")
	ErrMalformedMove   = errors.New("malformed move")
	ErrIllegalMove     = errors.New("illegal move")
	ErrAmbiguousMove   = errors.New("ambiguous move")
	ErrUnknownName     = errors.New("unknown name")
	ErrGameOver        = errors.New("the game is over")
	ErrNoClaim         = errors.New("no draw can be claimed")
)
