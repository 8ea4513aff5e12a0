// Package gpucheck holds every self-play and training kernel to the Go code that defines it, and times
// them. The tests run it on the host, and fram-train gpu-check on a GPU.
package gpucheck

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/framchess/fram/chess"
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

// shapes covers each path through the kernels: one and many buckets, and widths with and without a remainder.
func shapes() []nnue.Shape {
	bucketed := nnue.Shape{Hidden: 640, OutputBuckets: 32}
	for i := range bucketed.KingMap {
		bucketed.KingMap[i] = uint8(i % 3)
	}
	return []nnue.Shape{{Hidden: 128, OutputBuckets: 1}, bucketed}
}

// timedShape is what the stated speeds are for.
func timedShape() nnue.Shape { return nnue.Shape{Hidden: 512, OutputBuckets: 8} }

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
