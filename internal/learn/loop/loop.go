// Package loop plays games and trains a network on them in turn, each generation with the last one's network.
package loop

import (
	"context"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"path/filepath"
	"time"

	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/learn/machine"
	"github.com/framchess/fram/internal/learn/selfplay"
	"github.com/framchess/fram/internal/learn/train"
)

const gamesPerFile = 50_000

type run struct {
	Options
	folder   *folder
	schedule schedule
	store    *selfplay.Store
	source   *selfplay.Source
	pupil    *machine.Pupil
	planner  selfplay.Planner
	model    *train.Model
	random   *rand.Rand

	learnt int64 // how many samples had been seen at the last training
	steps  int64
}

// Run makes new generations, and then plays the last against the best. In a directory that holds an earlier
// run from the same network, it goes on from that run's last generation, and with its games. Results go
// to out, and progress to log.
func Run(ctx context.Context, o Options, out, log io.Writer) error {
	began := time.Now()
	if err := o.complete(); err != nil {
		return err
	}
	m, err := machine.Open(o.Machine, log)
	if err != nil {
		return err
	}
	defer m.Close()
	o.suit(m)

	f, err := openFolder(o.Dir, o.Network, out, log)
	if err != nil {
		return err
	}
	r := &run{Options: o, folder: f}
	r.store, err = o.OpenStore(filepath.Join(o.Dir, gamesFolder), gamesPerFile)
	if err != nil {
		return err
	}
	r.schedule = newSchedule(&o, f.Pieces, began)
	err = r.work(ctx, m)
	err = selfplay.WorseOf(err, r.store.Close())
	if o.HandBack == "" {
		return err
	}
	// A run that failed has still made games, and perhaps generations.
	return selfplay.WorseOf(err, f.handBack(o.HandBack, r.store))
}

func (r *run) work(ctx context.Context, m *machine.Machine) error {
	if r.Pieces > 0 && r.folder.Pieces >= r.Pieces {
		return r.folder.report("all %d pieces are done; %s", r.Pieces, r.folder.describeBest())
	}
	if err := r.folder.settle(); err != nil {
		return err
	}
	if err := r.learn(ctx, m); err != nil {
		return err
	}
	if err := r.challenge(ctx); err != nil {
		return err
	}
	if r.Pieces == 0 {
		return nil
	}
	return r.folder.endPiece(r.Pieces)
}

// learn makes generations until the time is up, and then saves the games in play for the next run.
func (r *run) learn(ctx context.Context, m *machine.Machine) (err error) {
	f, first := r.folder, r.folder.number
	r.model = train.ModelOf(f.latest)
	r.random = rand.New(rand.NewPCG(r.Seed, uint64(first)))
	r.pupil, err = m.NewPupil(r.model, machine.Sizes{Nodes: r.Nodes, Games: r.Games, Window: r.Window, Batch: r.Batch})
	if err != nil {
		return err
	}
	defer func() { _ = r.pupil.Close() }()
	if err := r.restoreSamples(ctx); err != nil {
		return err
	}

	// A copy of the folder may lack its games, so their number alone would not give new openings.
	r.source = r.store.Source(r.Openings, math.MaxInt64, first)
	carried, err := r.source.Resume(r.store.UnfinishedPath())
	if err != nil {
		return err
	}
	r.planner = selfplay.Planner{Player: r.pupil.Player, Time: r.schedule.allPlayTime(), Nodes: r.Nodes}
	f.note("Playing from generation %d of %s on %s", first, f.latest.Describe(), r.pupil.Player.Name())
	if carried > 0 {
		f.note("Going on with %d unfinished games", carried)
	}

	r.schedule.start(first)
	for err == nil && r.schedule.share(f.number) < 1 {
		err = r.generation(ctx)
	}
	carried, saveErr := r.source.Suspend(r.pupil.Player, r.store.UnfinishedPath())
	if err := selfplay.WorseOf(err, saveErr); err != nil {
		return err
	}
	if f.number == first && r.Pieces == 0 {
		return fmt.Errorf("no game ended in %v; the same command goes on with the %d in play", r.Time, carried)
	}
	return nil
}

// restoreSamples fills the window from the newest stored games.
func (r *run) restoreSamples(ctx context.Context) (err error) {
	const fewestPerGame = 40 // samples, on average
	skip := r.store.Games - r.Window/fewestPerGame - 1
	var samples []train.Sample
	for _, path := range r.store.Files {
		samples = samples[:0]
		err := games.ReadFile(path, func(g *games.Game) (err error) {
			skip--
			if skip >= 0 || ctx.Err() != nil {
				return ctx.Err()
			}
			samples, err = machine.AppendSamples(samples, g)
			return err
		})
		if err != nil {
			return err
		}
		if err := r.pupil.Restore(samples); err != nil {
			return err
		}
	}
	r.learnt, err = r.pupil.Seen()
	return err
}
