// Package selfplay makes training games: their openings, their adjudication and their files, and a
// Player that uses the engine on the CPU. Package gpuplay has the Player for a GPU.
package selfplay

import (
	"context"

	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/games"
)

// The rules of adjudication. Scores are on the search's scale, and must hold for that many plies in a row.
const (
	MaxPlies = 400 // after the opening; then the game is drawn

	WinScore, WinPlies   = 2000, 5
	DrawScore, DrawPlies = 12, 12
	DrawFrom             = 62 // plies after the opening
)

// A move's search begins no iteration after its nodes, and stops at HardFactor times as many.
const (
	HardFactor = 4
	MaxNodes   = 100_000_000
)

// Player plays many games at once.
type Player interface {
	Name() string
	AtOnce() int // how many games

	// SetNodes changes the nodes for each move. Play's report may call it.
	SetNodes(nodes int)

	// Play plays the source's openings until none is left, ctx ends or report fails, and returns nil,
	// ctx's error or report's. When ctx ends, games in play go on in the next call, with that call's
	// network. Calls of report do not overlap.
	Play(ctx context.Context, network *nnue.Network, source *Source, report func(Report) error) error

	// Pause takes the games in play away, as openings from which any Player can go on.
	Pause() ([]*Opening, error)

	Close() error
}

// Report is what has happened since the last one.
type Report struct {
	Games            []*games.Game
	Nodes, Positions int64 // searched, in unfinished games too
}
