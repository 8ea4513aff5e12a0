// Package reviewtest holds what the tests of the review packages share.
package reviewtest

import (
	"strconv"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/sys/pool"
	"github.com/framchess/fram/pgn"
)

// Engines returns a pool that lasts as long as the test.
func Engines(t testing.TB, size, hashMegabytes int) *pool.Pool[*engine.Engine] {
	t.Helper()
	engines, err := pool.New(size, func() (*engine.Engine, error) {
		e, err := engine.New()
		if err != nil {
			return nil, err
		}
		return e, e.SetOption("Hash", strconv.Itoa(hashMegabytes))
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(engines.Close)
	return engines
}

// Game parses one game.
func Game(t testing.TB, text string) *pgn.Game {
	t.Helper()
	g, err := pgn.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// Line parses moves in SAN, with spaces between them.
func Line(t testing.TB, p chess.Position, text string) (moves []chess.Move) {
	t.Helper()
	for _, san := range strings.Fields(text) {
		m, err := p.ParseSAN(san)
		if err != nil {
			t.Fatal(text, ": ", err)
		}
		moves = append(moves, m)
		p.Make(m)
	}
	return moves
}
