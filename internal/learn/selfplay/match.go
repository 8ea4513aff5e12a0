package selfplay

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"sync"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
)

// Score is a match from the challenger's side.
type Score struct {
	Wins, Draws, Losses int
	Pairs               [5]int // by the half points won from an opening's two games
}

// Elo returns the difference in strength and the ends of its 95% interval, any of which may be infinite.
func (s Score) Elo() (estimate, low, high float64) {
	var n, sum, squares float64
	for half, count := range s.Pairs {
		share := float64(half) / 4
		n, sum, squares = n+float64(count), sum+float64(count)*share, squares+float64(count)*share*share
	}
	mean := sum / n
	margin := 1.96 * math.Sqrt(max(squares/n-mean*mean, 0)/n)
	if margin == 0 { // pairs that all agree give no variance: the rule of three
		margin = 3 / n
	}
	elo := func(share float64) float64 {
		share = min(max(share, 0), 1)
		return 400 * math.Log10(share/(1-share))
	}
	return elo(mean), elo(mean - margin), elo(mean + margin)
}

func (s Score) String() string {
	estimate, low, high := s.Elo()
	return fmt.Sprintf("+%d =%d -%d, %+.0f Elo (95%%: %+.0f to %+.0f)", s.Wins, s.Draws, s.Losses, estimate, low, high)
}

// Match plays each of the source's openings with both colours, with the engine on the CPU. It calls
// progress after each pair.
func Match(ctx context.Context, challenger, holder *nnue.Network, source *Source, nodes, threads int, progress func(Score)) (Score, error) {
	var score Score
	var mutex sync.Mutex
	err := together(ctx, cmp.Or(threads, runtime.GOMAXPROCS(0)), func(ctx context.Context, _ int) error {
		sides := [2]contender{{network: challenger}, {network: holder}}
		for i := range sides {
			var err error
			if sides[i].engine, err = newEngine(nodes); err != nil {
				return err
			}
			defer sides[i].Close()
		}
		for opening := source.Next(); opening != nil; opening = source.Next() {
			first, err1 := duel(ctx, opening, sides[0], sides[1])
			second, err2 := duel(ctx, opening, sides[1], sides[0])
			if err := cmp.Or(err1, err2); err != nil {
				return err
			}
			mutex.Lock()
			score.add(first, 2-second)
			progress(score)
			mutex.Unlock()
		}
		return nil
	})
	return score, err
}

func (s *Score) add(first, second int) {
	s.Pairs[first+second]++
	for _, half := range [2]int{first, second} {
		*[3]*int{&s.Losses, &s.Draws, &s.Wins}[half]++
	}
}

type contender struct {
	engine
	network *nnue.Network
}

// duel returns White's half points.
func duel(ctx context.Context, opening *Opening, white, black contender) (int, error) {
	white.Clear()
	black.Clear()
	r := NewRecord(opening)
	for r.result() == chess.NoResult {
		p := r.Position()
		mover := [2]contender{white, black}[p.Turn()]
		m, score, _ := mover.think(ctx, r, mover.network)
		if err := cmp.Or(ctx.Err(), r.Add(m, score)); err != nil {
			return 0, err
		}
	}
	return map[chess.Result]int{chess.WhiteWins: 2, chess.Draw: 1}[r.result()], nil
}
