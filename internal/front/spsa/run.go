package spsa

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"sync"
	"time"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/front/openings"
	"github.com/framchess/fram/internal/search"
	"github.com/framchess/fram/internal/sys/pool"
)

// Parameters returns this build's tunables whose names match the pattern.
func Parameters(pattern string) (parameters []Parameter, err error) {
	if len(search.Tunables()) == 0 {
		return nil, errors.New("this build has no tunables: build it with -tags spsa")
	}
	wanted, err := regexp.Compile(pattern)
	if err != nil {
		return nil, cli.Usagef("--only: %w", err)
	}
	for _, t := range search.Tunables() {
		if wanted.MatchString(t.Name) {
			parameters = append(parameters, Parameter{t.Name, *t.Value, t.Min, t.Max, float64(*t.Value)})
		}
	}
	if len(parameters) == 0 {
		return nil, cli.Usagef("--only matches no tunable; \"fram spsa\" lists them")
	}
	return parameters, nil
}

// Run is a tuning run.
type Run struct {
	Plan
	Parameters []Parameter
	Program    string // the engine, which has each parameter as an option
	Book       *openings.Book
	Path       string // of the state, which is saved after every pair
	Jobs       int    // pairs to play at once
}

// Play plays the pairs that remain, and prints the values, even when it is stopped early.
func (r Run) Play(ctx context.Context, stdout, stderr io.Writer) error {
	clock, err := parseClock(r.Clock)
	if err != nil {
		return &cli.UsageError{Err: err}
	}
	s, err := resume(r.Path, r.Plan, r.Parameters)
	if err != nil {
		return err
	}
	if err := s.save(r.Path); err != nil {
		return err
	}
	tables, err := pool.New(r.Jobs, func() (*table, error) { return openTable(ctx, r.Program, r.Nodes, clock) })
	if err != nil {
		return err
	}
	defer tables.Close()

	meter := cli.NewMeter(stderr, int64(r.Pairs), "pairs", time.Minute)
	err = r.playAll(ctx, s, tables, meter)
	meter.Close()
	for _, p := range s.Parameters {
		fmt.Fprintf(stdout, "%s = %.0f // %d..%d, from %d\n", p.Name, p.Value, p.Min, p.Max, p.Start)
	}
	_, writeErr := fmt.Fprintf(stdout, "%d of %d pairs played\n", s.Played, r.Pairs)
	return errors.Join(err, writeErr)
}

func (r Run) playAll(ctx context.Context, s *state, tables *pool.Pool[*table], meter *cli.Meter) error {
	var names []string
	for _, p := range s.Parameters {
		names = append(names, p.Name)
	}
	var mutex sync.Mutex // guards s
	playPair := func(ctx context.Context, t *table, number int) (deliver func() error, err error) {
		rng := rand.New(rand.NewPCG(r.Seed, uint64(number)))
		opening, err := r.Book.Position(rng.IntN(r.Book.Len()))
		if err != nil {
			return nil, err
		}
		mutex.Lock()
		trial := s.newTrial(number, rng)
		mutex.Unlock()
		lead, err := t.playPair(ctx, names, trial, opening)
		return func() error {
			mutex.Lock()
			defer mutex.Unlock()
			s.learn(trial, lead)
			meter.Set(int64(s.Played), func() string { return fmt.Sprint(s.Played, " pairs") })
			return s.save(r.Path)
		}, err
	}

	queue := pool.NewQueue(ctx, 4*tables.Size())
	var stopped error
	for number := s.Played; number < r.Pairs && stopped == nil; number++ {
		stopped = tables.Start(queue, func(ctx context.Context, t *table) (func() error, error) { return playPair(ctx, t, number) })
	}
	if err := queue.Wait(); err != nil {
		return err
	}
	return stopped
}
