package gpuplay

import (
	"fmt"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/sys/cuda"
)

const probeThreads = 128 // in a block

// Probe runs the parts of the search by themselves, for checks and timings.
type Probe struct{ *card }

// NewProbe loads the kernels. What its methods allocate lasts until Close.
func NewProbe(d *cuda.Device) (Probe, error) {
	c, err := load(d)
	return Probe{c}, err
}

func (p Probe) upload(positions []chess.Position) cuda.Buffer[position] {
	packed := make([]position, len(positions))
	for i := range positions {
		packed[i] = pack(&positions[i])
	}
	return cuda.Copy(&p.arena, packed)
}

// Perft returns the number of lines of the given length from each position.
func (p Probe) Perft(s Sliders, positions []chess.Position, depth int) ([]uint64, error) {
	if depth < 1 || depth > maxPerft {
		return nil, fmt.Errorf("the depth is %d, not 1 to %d", depth, maxPerft)
	}
	grid, source := p.grid(s, len(positions), probeThreads)
	out := cuda.Make[uint64](&p.arena, len(positions))
	return result(p.card, out, "perft"+string(s), grid, source, p.upload(positions), int32(len(positions)), int32(depth), out)
}

// Evaluate returns the static evaluation of positions with at most 32 pieces. Each thread takes run of
// them in turn, and updates its accumulators from one to the next.
func (p Probe) Evaluate(n *nnue.Network, positions []chess.Position, run int) ([]int32, error) {
	grid, source := p.grid(Hyperbola, (len(positions)+run-1)/run, warp)
	source.count = 0 // it needs no tables
	grid.Shared = 4 * listWords * grid.Threads
	net := newNetwork(&p.arena, n.Shape, grid.Blocks*grid.Threads)
	out := cuda.Make[int32](&p.arena, len(positions))
	if p.arena.Err != nil {
		return nil, p.arena.Err
	}
	if err := net.upload(n); err != nil {
		return nil, err
	}
	return result(p.card, out, "evaluateRuns", grid, source, net.networkArgument, p.upload(positions), int32(len(positions)), int32(run), out)
}

// Lookups fills the card with threads that each make a chain of count queen lookups. It returns the
// end of each chain, and how long that took.
func (p Probe) Lookups(s Sliders, count int) ([]uint64, time.Duration, error) {
	const threads = 512
	grid, source := p.grid(s, 0, threads)
	grid.Shared = 8 * int(source.count)
	blocks, err := p.module.Resident("lookups"+string(s), threads, grid.Shared)
	if err != nil {
		return nil, 0, err
	}
	grid.Blocks = blocks
	out := cuda.Make[uint64](&p.arena, grid.Blocks*threads)
	start := time.Now()
	ends, err := result(p.card, out, "lookups"+string(s), grid, source, int32(count), out)
	return ends, time.Since(start), err
}
