package loop

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/framchess/fram/internal/learn/selfplay"
	"github.com/framchess/fram/internal/learn/train"
)

const (
	warmUpSteps = 50
	decay       = 0.01
)

// tally is what one generation did.
type tally struct {
	games, positions, nodes int64
	samples                 int64 // learnt from
	loss, rate              float64
	playing, training       time.Duration
}

func (t *tally) String() string {
	playing := t.playing.Seconds()
	return fmt.Sprintf("%d games, %.0f positions/s, %.2fM nodes/s; %d samples, %.0f/s, rate %.1e, loss %.6f",
		t.games, float64(t.positions)/playing, float64(t.nodes)/playing/1e6,
		t.samples, float64(t.samples)/t.training.Seconds(), t.rate, t.loss)
}

// generation plays, and then makes the next network, unless no sample is new.
func (r *run) generation(ctx context.Context) error {
	var t tally
	number := r.folder.number + 1
	from := r.schedule.share(number - 1)
	if err := r.play(ctx, &t); err != nil {
		return err
	}
	seen, err := r.pupil.Seen()
	if err != nil || seen == r.learnt {
		return err
	}
	if err := r.train(ctx, &t, seen, from, r.schedule.share(number)); err != nil {
		return err
	}
	if math.IsNaN(t.loss) {
		return fmt.Errorf("the loss of generation %d is not a number", number)
	}
	network, err := r.model.Quantise()
	if err != nil {
		return err
	}
	if err := r.folder.add(network); err != nil {
		return err
	}
	left := max(time.Until(r.schedule.endOfPlay()), 0).Round(time.Second)
	return r.folder.report("generation %d: %v; %v left", number, &t, left)
}

// play goes on until the generation has its games or the time is up.
func (r *run) play(ctx context.Context, t *tally) error {
	round, stop := context.WithDeadline(ctx, r.schedule.endOfPlay())
	defer stop()
	meter := selfplay.NewMeter(r.folder.log, r.Games)
	defer meter.Close()

	start := time.Now()
	err := r.pupil.Player.Play(round, r.folder.latest, r.source, func(news selfplay.Report) error {
		t.nodes += news.Nodes
		t.positions += news.Positions
		t.games += int64(len(news.Games))
		if t.games >= r.Games {
			stop()
		}
		meter.Add(news)
		if r.planner.Note(news) {
			r.folder.note("Searching %d nodes a move, so that whole games fit into %v", r.planner.Nodes, r.Time)
		}
		return r.keep(news)
	})
	t.playing = time.Since(start)
	if errors.Is(err, round.Err()) {
		return ctx.Err()
	}
	return err
}

func (r *run) keep(news selfplay.Report) error {
	if err := r.store.Add(news.Games); err != nil {
		return err
	}
	for _, g := range news.Games {
		if err := r.pupil.Played(g); err != nil {
			return err
		}
	}
	return nil
}

// train takes the learning rate through the shares of the run in which the new games were played, and
// leaves the weights in r.model.
func (r *run) train(ctx context.Context, t *tally, seen int64, from, to float64) error {
	allowed, stop := r.schedule.until(ctx, trainingEnds)
	defer stop()
	start := time.Now()
	steps := math.Ceil(r.Reuse * float64(seen-r.learnt) / float64(r.Batch))
	r.learnt = seen
	for step := range int64(steps) {
		t.rate = r.Rate * r.schedule.rate(from+(to-from)*(float64(step)+0.5)/steps)
		if err := r.pupil.Learn(seen, r.random.Uint64(), r.nextUpdate(t.rate)); err != nil {
			return err
		}
		t.samples += int64(r.Batch)
		if allowed.Err() != nil {
			break
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	loss, err := r.pupil.Learner.TakeLoss()
	if err != nil {
		return err
	}
	t.loss = loss / float64(t.samples)
	t.training = time.Since(start)
	return r.pupil.Learner.Store(r.model)
}

// nextUpdate warms up once, since the optimiser's state lasts from one generation to the next.
func (r *run) nextUpdate(rate float64) train.Update {
	r.steps++
	n := float64(r.steps)
	rate *= min(n/warmUpSteps, 1)
	correction := math.Sqrt(1-math.Pow(train.Beta2, n)) / (1 - math.Pow(train.Beta1, n))
	return train.Update{
		ResultWeight:   float32(r.ResultWeight),
		Rate:           float32(rate * correction),
		Keep:           float32(1 - rate*decay),
		RelationShrink: float32(min(rate*r.RelationDecay, 1-rate*decay)),
		Dropout:        train.Dropout{Share: float32(r.Dropout), Seed: r.random.Uint32()},
	}
}
