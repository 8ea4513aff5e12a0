package gpucheck

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"time"

	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/endgame"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/front/bench"
	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/learn/gpuplay"
	"github.com/framchess/fram/internal/learn/selfplay"
	"github.com/framchess/fram/internal/learn/train"
)

func (s *Suite) probe(use func(gpuplay.Probe) (string, error)) (string, error) {
	p, err := gpuplay.NewProbe(s.Device)
	if err != nil {
		return "", err
	}
	found, err := use(p)
	return found, errors.Join(err, p.Close())
}

func (s *Suite) checkLookups(_ context.Context, sliders gpuplay.Sliders) (string, error) {
	const chain = 500
	return s.probe(func(p gpuplay.Probe) (string, error) {
		ends, _, err := p.Lookups(sliders, chain)
		if err != nil {
			return "", err
		}
		for thread, got := range ends {
			state := uint64(thread)
			for range chain {
				state = state*6364136223846793005 + 1442695040888963407
				state ^= uint64(attack.Queen(bitboard.Square(state>>58), bitboard.Set(state&bits.RotateLeft64(state, 29))))
			}
			if got != state {
				return "", fmt.Errorf("thread %d found wrong attacks", thread)
			}
		}
		return fmt.Sprintf("%d queens' attacks are right", chain*len(ends)), nil
	})
}

func (s *Suite) timeLookups(_ context.Context, sliders gpuplay.Sliders) (string, error) {
	return s.probe(func(p gpuplay.Probe) (string, error) {
		for count := 64; ; count *= 2 {
			ends, took, err := p.Lookups(sliders, count)
			if err != nil || took >= min(s.Time, 400*time.Millisecond) {
				return fmt.Sprintf("%.2f billion queens/s", float64(count)*float64(len(ends))/took.Seconds()/1e9), err
			}
		}
	})
}

func perft(p *chess.Position, depth int) (leaves uint64) {
	if depth == 1 {
		return uint64(p.CountMoves())
	}
	var list chess.MoveList
	var next chess.Position
	for _, m := range p.Generate(&list, chess.AllMoves) {
		p.MakeInto(&next, m)
		leaves += perft(&next, depth-1)
	}
	return leaves
}

func (s *Suite) checkPerft(_ context.Context, sliders gpuplay.Sliders) (string, error) {
	return s.probe(func(p gpuplay.Probe) (string, error) {
		positions, total := randomGames(2*s.Scale), uint64(0)
		counts, err := p.Perft(sliders, positions, 3)
		if err != nil {
			return "", err
		}
		for i, got := range counts {
			if want := perft(&positions[i], 3); got != want {
				return "", fmt.Errorf("the GPU counts %d leaves under %v, not %d", got, positions[i], want)
			}
			total += got
		}
		return fmt.Sprintf("%d leaves under %d positions are right", total, len(positions)), nil
	})
}

// noisyNetwork has weights wide enough to clip units at both ends.
func noisyNetwork(shape nnue.Shape) *nnue.Network {
	n, _ := nnue.NewNetwork(shape)
	for limit, weights := range map[int][]int16{90: n.InputWeights, 300: n.InputBias, nnue.MaxOutputWeight: n.OutputWeights} {
		random := rand.New(rand.NewPCG(uint64(limit), 4))
		for i := range weights {
			weights[i] = int16(random.IntN(2*limit+1) - limit)
		}
	}
	// The rows of a position sum to about as much as its pieces, but every value of a byte occurs.
	random := rand.New(rand.NewPCG(3, 4))
	for i := range n.RelationWeights {
		n.RelationWeights[i] = int8(random.Uint32()) >> random.IntN(6)
	}
	for i := range n.OutputBias {
		n.OutputBias[i] = int32(7*i - 100)
	}
	return n
}

func (s *Suite) checkEvaluation(context.Context) (string, error) {
	return s.probe(func(p gpuplay.Probe) (string, error) {
		positions := randomGames(6 * s.Scale)
		for i, played := 0, len(positions); i < played; i += 5 { // a search jumps by several moves too
			positions = append(positions, positions[i])
		}
		for _, board := range []string{"k7/8/1K6/8/8/8/8/1BN5", "7k/8/6K1/8/8/8/8/2B2N2", "8/8/3k4/8/8/8/8/1NN1K3", "q3k3/2p5/8/8/8/8/8/7K", "4k3/8/8/8/8/8/P7/4K3"} {
			positions = append(positions, chess.MustParseFEN(board+" w - - 0 1"))
		}
		networks := []*nnue.Network{nnue.Default()}
		for _, shape := range shapes() {
			networks = append(networks, noisyNetwork(shape))
		}
		for _, n := range networks {
			scores, err := p.Evaluate(n, positions, 23)
			if err != nil {
				return "", err
			}
			for i, got := range scores {
				want, known := endgame.BareKing(&positions[i])
				if !known {
					want = n.Evaluate(&positions[i])
				}
				if int(got) != want {
					return "", fmt.Errorf("with the network %s, the GPU scores %v as %d, not %d", n.Describe(), positions[i], got, want)
				}
			}
		}
		return fmt.Sprintf("%d positions in %d networks are equal to the unit", len(positions), len(networks)), nil
	})
}

// checkGames relies on the Player, which replays each game under the rules. It also holds the samples
// that stay on the card to those that the trainer makes from the games.
func (s *Suite) checkGames(ctx context.Context, sliders gpuplay.Sliders) (string, error) {
	network, count := nnue.Default(), int64(6*s.Scale)
	player, err := gpuplay.NewPlayer(s.Device, gpuplay.Options{Shape: network.Shape, Nodes: 40, Games: count, Sliders: sliders, Window: count * selfplay.MaxPlies})
	if err != nil {
		return "", err
	}
	defer func() { _ = player.Close() }()
	played, missing := int64(0), map[train.Sample]int{}
	var openings selfplay.Openings
	for _, kind := range []selfplay.Kind{selfplay.Standard, selfplay.DoubleFischer, selfplay.Lopsided, selfplay.Endings} {
		openings = append(openings, selfplay.Part{Kind: kind, RandomPlies: 2, Weight: 1})
	}
	err = player.Play(ctx, network, selfplay.NewSource(openings, [32]byte{}, count), func(r selfplay.Report) error {
		for _, g := range r.Games {
			played++
			_, err := g.Replay(func(ply *games.Ply) {
				if sample, ok := train.NewSample(ply); ok {
					missing[sample]++
				}
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return "", err
	}
	written, err := player.Ring.Written()
	if err != nil {
		return "", err
	}
	kept, err := player.Ring.Samples.Slice(0, int(written)).Read()
	if err != nil {
		return "", err
	}
	for _, sample := range kept {
		missing[sample]--
		if missing[sample] == 0 {
			delete(missing, sample)
		}
	}
	if played != count || written == 0 || len(missing) > 0 {
		return "", fmt.Errorf("%d of %d games ended, and %d of %d samples differ", played, count, len(missing), written)
	}
	return fmt.Sprintf("%d games obey the rules, and their %d samples are right", played, written), nil
}

// timedGames fills a GPU, but spares the host.
func (s *Suite) timedGames() int64 {
	if s.Scale == 1 {
		return 1
	}
	return math.MaxInt32
}

func (s *Suite) timeSearch(ctx context.Context, sliders gpuplay.Sliders) (string, error) {
	network := nnue.Default()
	player, err := gpuplay.NewPlayer(s.Device, gpuplay.Options{Shape: network.Shape, Nodes: 4000, Games: s.timedGames(), Sliders: sliders})
	if err != nil {
		return "", err
	}
	defer func() { _ = player.Close() }()

	// Games from all stages, as in a long run. The first third of the time lets the threads drift apart.
	var book []chess.Position
	for _, game := range bench.Games() {
		if !game.OutcomeWithClaims().Over() {
			book = append(book, game.Position())
		}
	}
	openings, err := selfplay.BookOf(2, book...)
	if err != nil {
		return "", err
	}
	source := selfplay.NewSource(openings, [32]byte{}, math.MaxInt64)
	done := errors.New("timed")
	var began, from time.Time
	var nodes, positions int64
	err = player.Play(ctx, network, source, func(r selfplay.Report) error {
		switch {
		case began.IsZero():
			began = time.Now()
		case from.IsZero() && time.Since(began) >= s.Time/3:
			from = time.Now()
		case !from.IsZero():
			nodes += r.Nodes
			positions += r.Positions
			if time.Since(began) >= s.Time {
				return done
			}
		}
		return nil
	})
	if !errors.Is(err, done) {
		return "", err
	}
	seconds := time.Since(from).Seconds()
	return fmt.Sprintf("%.1f million nodes/s, %.0f positions/s (%s; %s)",
		float64(nodes)/seconds/1e6, float64(positions)/seconds, network.Describe(), player.Name()), nil
}
