package measure

import (
	"math"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/wdl"
	"github.com/framchess/fram/pgn"
)

const (
	curveGames = 200
	curveNodes = 2000 // a result says little, so many games are worth more than long searches
)

// forecast is a position's score on the network's scale, with White's points in that game.
type forecast struct{ score, points float64 }

// TestCurve finds the spreads that best foretell results between masters and between club players.
// The review serves both, so its own should lie between them.
func TestCurve(t *testing.T) {
	b := newBench(t)
	b.options.Nodes = curveNodes
	masters := bestSpread(b.forecasts("data/pgn/games-large.pgn"))
	club := bestSpread(b.forecasts("data/pgn/exports/lichess-db-clocks.pgn"))
	t.Logf("the best spread is %v for masters, and %v for club players", masters, club)
	if wdl.HumanSpread < masters || wdl.HumanSpread > club {
		t.Errorf("the review's spread, %v, is not between them", wdl.HumanSpread)
	}
}

// forecasts reviews this part of a file's games that were decided on the board.
func (b *bench) forecasts(name string) (all []forecast) {
	var seen uint64
	games := 0
	for g, err := range pgn.NewReader(b.open(name)).All() {
		if err != nil || g.Result == chess.NoResult || g.Tags.Get("Termination") == "Time forfeit" {
			continue
		}
		seen++
		if !b.part.Owns(seen) {
			continue
		}
		for _, m := range b.review(g).Moves {
			if !m.Before.IsMate {
				score := wdl.Score(m.Before.Centipawns, &m.Position)
				all = append(all, forecast{float64(score), g.Result.Score(chess.White)})
			}
		}
		games++
		if games == curveGames {
			break
		}
	}
	b.Logf("%s: %d games, %d positions", name, games, len(all))
	return all
}

// bestSpread returns the spread with the least squared error.
func bestSpread(forecasts []forecast) (best float64) {
	least := math.Inf(1)
	for spread := 100.0; spread <= 2000; spread += 10 {
		squares := 0.0
		for _, f := range forecasts {
			miss := wdl.Win(f.score, 0, spread) - f.points
			squares += miss * miss
		}
		if squares < least {
			best = spread
			least = squares
		}
	}
	return best
}
