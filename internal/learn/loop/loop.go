// Package loop plays games and trains a network on them in turn, each generation with the last one's network.
package loop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"time"

	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/learn/gpuplay"
	"github.com/framchess/fram/internal/learn/selfplay"
	"github.com/framchess/fram/internal/learn/train"
	"github.com/framchess/fram/internal/sys/atomicfile"
	"github.com/framchess/fram/internal/sys/cuda"
)

const (
	gamesPerFile = 50_000
	warmUpSteps  = 50
	finalRate    = 0.02 // of the first
	decay        = 0.01
)

// Options describe a run.
type Options struct {
	selfplay.Job // its Network is generation 0
	Dir          string

	Time        time.Duration
	Generations int // if above 0, stop after this many even with time left

	Games        int64   // in a generation
	Window       int64   // learn from this many of the newest samples
	Reuse        float64 // samples learnt for each new one
	Batch        int
	Rate         float64
	ResultWeight float64

	GPU     *cuda.Device // nil for the CPU
	Sliders gpuplay.Sliders
	Threads int

	OnStart      func(device string, generation int)
	OnPlay       func(selfplay.Report)
	OnGeneration func(Generation) error
}

// Generation is one round of play and training.
type Generation struct {
	Number                           int
	Games, Positions, Nodes, Samples int64 // Samples were learnt from
	Loss, Rate                       float64
	Playing, Training                time.Duration
	File                             string
}

type run struct {
	Options
	*machine
	store  *selfplay.Store
	source *selfplay.Source
	model  *train.Model
	random *rand.Rand

	network       *nnue.Network
	number, first int   // the newest generation, and the one that this run began with
	learnt        int64 // how many samples had been seen at the last training
	steps         int64
	began         time.Time
}

// Run returns the newest network. In a directory that holds an earlier run from the same network, it
// goes on from that run's last generation, and with its games.
func Run(ctx context.Context, o Options) (_ *nnue.Network, err error) {
	r := &run{Options: o}
	r.Threads = cmp.Or(o.Threads, runtime.GOMAXPROCS(0))
	name, err := o.Name()
	if err != nil {
		return nil, err
	}
	if r.store, err = selfplay.OpenStore(filepath.Join(o.Dir, "games"), name, gamesPerFile); err != nil {
		return nil, err
	}
	defer func() { err = cmp.Or(err, r.store.Close()) }()
	if err := r.findNetwork(); err != nil {
		return nil, err
	}
	r.model, r.random = train.ModelOf(r.network), rand.New(rand.NewPCG(o.Seed, uint64(r.number)))
	if r.machine, err = openMachine(&r.Options, r.model); err != nil {
		return nil, err
	}
	defer func() { _ = r.close() }()
	if err := r.restoreSamples(ctx); err != nil {
		return nil, err
	}

	r.OnStart(r.player.Name(), r.number)
	r.source, r.first, r.began = r.store.Source(o.Openings, math.MaxInt64), r.number, time.Now()
	for r.progress() < 1 {
		g, before := Generation{Number: r.number + 1}, r.progress()
		if err := r.play(ctx, &g); err != nil {
			return nil, err
		}
		// Half a cosine over the whole run, taken at the middle of this generation.
		g.Rate = o.Rate * (finalRate + (1-finalRate)*(1+math.Cos(math.Pi*(before+r.progress())/2))/2)
		if err := r.train(ctx, &g); err != nil {
			return nil, err
		}
	}
	if r.number == r.first {
		return nil, fmt.Errorf("no game ended in %v; allow more time or fewer nodes", o.Time)
	}
	return r.network, nil
}

func (r *run) path(generation int) string {
	return filepath.Join(r.Dir, fmt.Sprintf("generation-%04d.nnue", generation))
}

func (r *run) save() error {
	data, err := r.network.Encode()
	if err != nil {
		return err
	}
	return cmp.Or(atomicfile.WriteFile(r.path(r.number), data), atomicfile.WriteFile(filepath.Join(r.Dir, "latest.nnue"), data))
}

// findNetwork loads the directory's last generation, or makes the first.
func (r *run) findNetwork() error {
	first, err := nnue.Load(r.path(0))
	if errors.Is(err, fs.ErrNotExist) {
		r.network = r.Network
		return r.save()
	} else if err != nil {
		return err
	}
	if !reflect.DeepEqual(first, r.Network) {
		return fmt.Errorf("%s holds a run from another network; start from %s to go on with it, or choose another directory", r.Dir, r.path(0))
	}
	entries, err := os.ReadDir(r.Dir)
	for _, entry := range entries {
		var number int
		if _, err := fmt.Sscanf(entry.Name(), "generation-%d", &number); err == nil && entry.Name() == filepath.Base(r.path(number)) {
			r.number = max(r.number, number)
		}
	}
	if err == nil {
		r.network, err = nnue.Load(r.path(r.number))
	}
	return err
}

// restoreSamples fills the window from the newest stored games.
func (r *run) restoreSamples(ctx context.Context) (err error) {
	const fewestPerGame = 40 // samples, on average
	skip := r.store.Games - r.Window/fewestPerGame - 1
	for _, path := range r.store.Files {
		var samples []train.Sample
		if err := games.ReadFile(path, func(g *games.Game) error {
			if skip--; skip >= 0 {
				return ctx.Err()
			}
			more, err := samplesOf(g)
			samples = append(samples, more...)
			return cmp.Or(err, ctx.Err())
		}); err != nil {
			return err
		}
		if err := r.restore(samples); err != nil {
			return err
		}
	}
	r.learnt, err = r.seen()
	return err
}

// progress returns the share of the run that is done.
func (r *run) progress() float64 {
	share := float64(time.Since(r.began)) / float64(r.Time)
	if r.Generations > 0 {
		share = max(share, float64(r.number-r.first)/float64(r.Generations))
	}
	return min(share, 1)
}

// play goes on until the generation has its games or the time is up.
func (r *run) play(ctx context.Context, g *Generation) error {
	round, stop := context.WithDeadline(ctx, r.began.Add(r.Time))
	defer stop()
	start := time.Now()
	err := r.player.Play(round, r.network, r.source, func(news selfplay.Report) (err error) {
		g.Nodes, g.Positions = g.Nodes+news.Nodes, g.Positions+news.Positions
		if g.Games += int64(len(news.Games)); g.Games >= r.Games {
			stop()
		}
		for _, game := range news.Games {
			err = cmp.Or(err, r.played(game))
		}
		r.OnPlay(news)
		return cmp.Or(err, r.store.Add(news.Games))
	})
	if g.Playing = time.Since(start); errors.Is(err, round.Err()) {
		return ctx.Err()
	}
	return err
}

// train makes the next generation, unless no sample is new.
func (r *run) train(ctx context.Context, g *Generation) error {
	seen, err := r.seen()
	if err != nil || seen == r.learnt {
		return err
	}
	start, steps := time.Now(), int64(math.Ceil(r.Reuse*float64(seen-r.learnt)/float64(r.Batch)))
	r.learnt, g.Samples = seen, steps*int64(r.Batch)
	for range steps {
		if err := cmp.Or(ctx.Err(), r.learn(seen, r.random.Uint64(), r.nextUpdate(g.Rate))); err != nil {
			return err
		}
	}
	loss, err := r.learner.TakeLoss()
	if err := cmp.Or(err, r.learner.Store(r.model)); err != nil {
		return err
	}
	if g.Loss = loss / float64(g.Samples); math.IsNaN(loss) {
		return fmt.Errorf("the loss of generation %d is not a number", g.Number)
	}
	if r.network, err = r.model.Quantise(); err != nil {
		return err
	}
	r.number, g.File, g.Training = g.Number, r.path(g.Number), time.Since(start)
	if err := r.save(); err != nil {
		return err
	}
	return r.OnGeneration(*g)
}

// nextUpdate warms up once, since the optimiser's state lasts from one generation to the next.
func (r *run) nextUpdate(rate float64) train.Update {
	r.steps++
	n := float64(r.steps)
	rate *= min(n/warmUpSteps, 1)
	correction := math.Sqrt(1-math.Pow(train.Beta2, n)) / (1 - math.Pow(train.Beta1, n))
	return train.Update{ResultWeight: float32(r.ResultWeight), Rate: float32(rate * correction), Keep: float32(1 - rate*decay)}
}
