// Package gpucheck holds every self-play and training kernel to the Go code that defines it, and times
// them. The tests run it on the host, and fram-train gpu-check on a GPU.
package gpucheck

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/gpuplay"
	"github.com/framchess/fram/internal/sys/cuda"
)

// Suite is the checks for one device.
type Suite struct {
	Device *cuda.Device
	Scale  int           // 1 suits the host; a GPU can take hundreds
	Time   time.Duration // for each timing
}

// Check is one check or timing. Run returns a line that says what it found.
type Check struct {
	Name string
	Run  func(context.Context) (string, error)
}

func forSliders(name string, run func(context.Context, gpuplay.Sliders) (string, error)) (checks []Check) {
	for _, s := range []gpuplay.Sliders{gpuplay.Fold, gpuplay.Hyperbola} {
		checks = append(checks, Check{name + ", " + string(s), func(ctx context.Context) (string, error) { return run(ctx, s) }})
	}
	return checks
}

// Checks returns the checks of correctness.
func (s *Suite) Checks() []Check {
	return slices.Concat(forSliders("lookups", s.checkLookups), forSliders("perft", s.checkPerft),
		[]Check{{"evaluation", s.checkEvaluation}}, forSliders("games", s.checkGames), []Check{{"training", s.checkTraining}})
}

// Timings returns the measurements of speed.
func (s *Suite) Timings() []Check {
	return slices.Concat(forSliders("lookup speed", s.timeLookups), forSliders("search speed", s.timeSearch),
		[]Check{{"training speed", s.timeTraining}})
}

// Run opens the GPU, and prints a line for each check and timing.
func (s *Suite) Run(ctx context.Context, out io.Writer) error {
	if err := errors.Join(cli.Within("scale", s.Scale, 1, 1000), cli.Within("time", s.Time, 0, time.Hour)); err != nil {
		return err
	}
	d, err := cuda.Open()
	if err != nil {
		return err
	}
	defer func() { _ = d.Close() }()
	s.Device = d
	fmt.Fprintf(out, "%s, %d multiprocessors, compute capability %d.%d\n", d.Name, d.Multiprocessors, d.Capability/10, d.Capability%10)

	failed := 0
	for _, check := range append(s.Checks(), s.Timings()...) {
		found, err := check.Run(ctx)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		status := "ok"
		if err != nil {
			status, found = "FAIL", err.Error()
			failed++
		}
		fmt.Fprintf(out, "%-4s  %-23s  %s\n", status, check.Name, found)
	}
	if failed > 0 {
		return fmt.Errorf("%d checks failed", failed)
	}
	return nil
}

// shapes covers each path through the kernels: one and many buckets, no family and some and all, and a
// width that takes steps of every size.
func shapes() []nnue.Shape {
	full := nnue.Shape{Hidden: 512 + 256 + 128, OutputBuckets: 32, Relations: nnue.Attacks | nnue.PawnPairs}
	for i := range full.KingMap {
		full.KingMap[i] = uint8(i % 3)
	}
	return []nnue.Shape{{Hidden: 128, OutputBuckets: 1}, {Hidden: 128, OutputBuckets: 3, Relations: nnue.PawnPairs}, full}
}

// randomGames returns the positions of random games, in order: standard chess and double Fischer random
// by turns. Such games promote, castle and run down to bare kings.
func randomGames(count int) (positions []chess.Position) {
	random := rand.New(rand.NewPCG(1, 2))
	for game := range count {
		p := chess.Start()
		if game%2 == 1 {
			p, _ = chess.Start960(random.IntN(960), random.IntN(960))
		}
		for ply := 0; ply < 400 && !p.Outcome().Over(); ply++ {
			moves := p.LegalMoves()
			positions = append(positions, p)
			p.Make(moves[random.IntN(len(moves))])
		}
	}
	return positions
}
