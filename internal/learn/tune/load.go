// Package tune fits the weights of the hand-written evaluation to self-play games.
package tune

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"

	"github.com/framchess/fram/internal/eval/classic"
	"github.com/framchess/fram/internal/learn/games"
)

// Options says what to learn from, and for how long.
type Options struct {
	Positions int     // how many to sample, those held out included
	Result    float64 // the game result's share of the target; the rest is the search's score
	Epochs    int
	Rate      float64 // the largest step of a weight, at the start
	Prior     float64 // how far a weight is expected to lie from its starting value
	Threads   int
	Seed      uint64
}

// Defaults returns the options that made the weights in use, but for the number of threads.
func Defaults() Options {
	return Options{Positions: 5_000_000, Result: 0.2, Epochs: 12, Rate: 3, Prior: 25, Threads: 1, Seed: 1}
}

const (
	holdOutEvery = 25 // games

	// Replaying costs more than tracing, so a small sample skips games to take this many positions from each.
	perGame = 7

	// A low guess at the share of scored positions that are fit to learn from.
	usableShare = 0.65
)

// Data is traced positions, split by game into those to learn from and those held out.
type Data struct {
	train, heldOut []*page
	seen           [classic.Count]float64
}

// Size returns the numbers of positions.
func (d *Data) Size() (train, heldOut int) { return countSamples(d.train), countSamples(d.heldOut) }

// Load samples quiet positions evenly from all the files. It calls progress, from several goroutines,
// with the number of positions added.
func Load(ctx context.Context, files []string, o Options, progress func(added int)) (*Data, error) {
	threads := min(o.Threads, len(files))
	gameCounts, scored := make([]int, len(files)), make([]int64, len(files))
	err := eachFile(ctx, files, threads, func(_, file int, g *games.Game) error {
		gameCounts[file]++
		scored[file] += int64(len(g.Scores))
		return nil
	})
	if err != nil {
		return nil, err
	}
	var allGames, allScored float64
	for file := range files {
		allGames += float64(gameCounts[file])
		allScored += float64(scored[file])
	}

	samplers := make([]*sampler, threads)
	for i := range samplers {
		random := rand.New(rand.NewPCG(o.Seed, uint64(i)))
		s := &sampler{random: random, train: newCollector(random), heldOut: newCollector(random), result: o.Result}
		for file := i; file < len(files); file += threads {
			s.left += float64(scored[file])
		}
		s.wanted = int(float64(o.Positions)*s.left/max(allScored, 1) + 0.5)
		s.gameShare = min(1, float64(o.Positions)/(perGame*allGames))
		samplers[i] = s
	}
	err = eachFile(ctx, files, threads, func(thread, _ int, g *games.Game) error {
		added, err := samplers[thread].take(g)
		progress(added)
		return err
	})
	if err != nil {
		return nil, err
	}

	d := new(Data)
	for _, s := range samplers {
		d.train = append(d.train, s.train.pages()...)
		d.heldOut = append(d.heldOut, s.heldOut.pages()...)
		for i, n := range s.train.seen {
			d.seen[i] += n
		}
	}
	if train, heldOut := d.Size(); train == 0 || heldOut == 0 {
		return nil, fmt.Errorf("too few quiet positions: %d to learn from and %d to hold out, from %.0f games", train, heldOut, allGames)
	}
	return d, nil
}

// eachFile deals the files out to the threads in turn, so that a run can be repeated exactly.
func eachFile(ctx context.Context, files []string, threads int, visit func(thread, file int, g *games.Game) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var group sync.WaitGroup
	for thread := range threads {
		group.Go(func() {
			for file := thread; file < len(files) && ctx.Err() == nil; file += threads {
				err := games.ReadFile(files[file], func(g *games.Game) error {
					return errors.Join(ctx.Err(), visit(thread, file, g))
				})
				if err != nil {
					stop(err)
				}
			}
		})
	}
	group.Wait()
	return context.Cause(ctx)
}

// sampler takes one thread's share of the positions.
type sampler struct {
	random         *rand.Rand
	train, heldOut *collector
	result         float64
	gameShare      float64 // of the games, to replay
	left           float64 // scored positions still to come
	wanted         int
	replayed       int
}

func (s *sampler) take(g *games.Game) (added int, err error) {
	// The rate follows what is still wanted, so the sample comes out at its size and spans all the games.
	rate := float64(s.wanted) / (s.left * s.gameShare * usableShare)
	s.left -= float64(len(g.Scores))
	if s.random.Float64() >= s.gameShare || s.wanted == 0 {
		return 0, nil
	}
	to := s.train
	s.replayed++
	if s.replayed%holdOutEvery == 2 {
		to = s.heldOut
	}
	_, err = g.Replay(func(ply *games.Ply) {
		chosen := added < s.wanted && s.random.Float64() < rate
		if !chosen || !ply.Trainable() {
			return
		}
		target := s.result*ply.WhitePoints() + (1-s.result)*sigmoid(float64(ply.Score))
		kept := to.add(&ply.Position, target)
		if kept {
			added++
		}
	})
	s.wanted -= added
	return added, err
}
