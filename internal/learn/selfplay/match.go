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
		n += float64(count)
		sum += float64(count) * share
		squares += float64(count) * share * share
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

// Games returns how many were played.
func (s Score) Games() int { return s.Wins + s.Draws + s.Losses }

func (s *Score) add(first, second int) {
	s.Pairs[first+second]++
	for _, halfPoints := range [2]int{first, second} {
		switch halfPoints {
		case 0:
			s.Losses++
		case 1:
			s.Draws++
		default:
			s.Wins++
		}
	}
}

// Match is between two networks, in the engine on the CPU.
type Match struct {
	Challenger, Holder *nnue.Network
	Nodes              int
	Threads            int    // 0 means one for each core
	OnPair             func() // may be nil
}

// Play plays each of the source's openings with both colours. If ctx ends, the score is of the pairs so far.
func (m *Match) Play(ctx context.Context, source *Source) (Score, error) {
	var score Score
	var mutex sync.Mutex
	err := together(ctx, cmp.Or(m.Threads, runtime.GOMAXPROCS(0)), func(ctx context.Context, _ int) error {
		challenger, holder := contender{network: m.Challenger}, contender{network: m.Holder}
		for _, side := range [2]*contender{&challenger, &holder} {
			e, err := newEngine(m.Nodes)
			if err != nil {
				return err
			}
			defer e.Close()
			side.engine = e
		}
		for opening := source.Next(); opening != nil; opening = source.Next() {
			first, err := m.duel(ctx, opening, challenger, holder)
			if err != nil {
				return err
			}
			second, err := m.duel(ctx, opening, holder, challenger)
			if err != nil {
				return err
			}
			mutex.Lock()
			score.add(first, 2-second)
			mutex.Unlock()
			if m.OnPair != nil {
				m.OnPair()
			}
		}
		return nil
	})
	return score, err
}

type contender struct {
	engine
	network *nnue.Network
}

// duel returns White's half points.
func (m *Match) duel(ctx context.Context, opening *Opening, white, black contender) (int, error) {
	white.Clear()
	black.Clear()
	r := NewRecord(opening)
	for r.game.Result == chess.NoResult {
		p := r.Position()
		mover := [2]contender{white, black}[p.Turn()]
		best, err := mover.think(ctx, r, mover.network, m.Nodes)
		if err != nil {
			return 0, err
		}
		if err := r.Add(best.move, best.score); err != nil {
			return 0, err
		}
		r.game.Result = r.result()
	}
	return int(2 * r.game.WhitePoints()), nil
}
