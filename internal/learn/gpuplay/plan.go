package gpuplay

import (
	"cmp"
	"fmt"
	"math/bits"
	"time"
	"unsafe"

	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/selfplay"
	"github.com/framchess/fram/internal/learn/train"
)

const (
	// launchSteps keeps a launch far below the two seconds after which a desktop resets its GPU.
	launchSteps = 512

	// A game's hash table has an entry for each node of a move, within these limits.
	minHash, maxHash = 1 << 10, 1 << 20

	sampleBytes = int64(unsafe.Sizeof(train.Sample{}))
)

// Options describe a Player.
type Options struct {
	Shape   nnue.Shape
	Nodes   int     // for each move
	Games   int64   // if above 0, no more than about this many are set up at once
	Sliders Sliders // "" means whichever proves faster on this card
	Window  int64   // if above 0, keep a Ring of that many samples, or as many as half the memory holds
}

// plan is how the card is shared out.
type plan struct {
	slots, perBlock    int // games at once
	hashSize, ringSize int
}

func (c *card) makePlan(o Options) (p plan, err error) {
	// One large block shares one copy of the tables, but older cards lack the shared memory for it.
	var blocks int
	for p.perBlock = maxThreads; ; p.perBlock = p.perBlock / 2 / warp * warp {
		grid, _ := c.grid(Fold, 0, p.perBlock)
		if blocks, err = c.module.Resident("play"+string(Fold), p.perBlock, grid.Shared); err == nil {
			break
		} else if p.perBlock == warp {
			return p, err
		}
	}
	free, _, err := c.arena.Device.Memory()
	if err != nil {
		return p, err
	}
	ring := min(o.Window, free/2/sampleBytes)
	budget := free/10*9 - ring*sampleBytes - 4*int64(inputPairs(&o.Shape))

	// Samples of one launch must not wrap round the ring and overwrite each other half way.
	const launchSamples = selfplay.MaxPlies + launchSteps
	each := int64(c.gameBytes) + 4*int64(o.Shape.Hidden) + int64(unsafe.Sizeof(opening{})+2*unsafe.Sizeof(record{}))
	if o.Window > 0 {
		each += (selfplay.MaxPlies + launchSamples) * sampleBytes
	}
	slots := int64(blocks * p.perBlock)
	if o.Games > 0 {
		slots = min(slots, o.Games+warp-1)
	}
	// Smaller hash tables cost less than idle threads do.
	p.hashSize = min(max(1<<bits.Len(uint(o.Nodes)), minHash), maxHash)
	for p.hashSize > minHash && slots*(each+8*int64(p.hashSize)) > budget {
		p.hashSize /= 2
	}
	affordable := budget / (each + 8*int64(p.hashSize)) / warp
	if affordable < 1 {
		return p, fmt.Errorf("%s has only %d MB free, too little for %d games", c.arena.Device.Name, free>>20, warp)
	}

	// Few games are spread over all the multiprocessors.
	warps := int(min(slots/warp, affordable))
	perBlock := (warps + blocks - 1) / blocks
	blocks = int(min(int64((warps+perBlock-1)/perBlock), affordable/int64(perBlock)))
	p.perBlock, p.slots = perBlock*warp, blocks*perBlock*warp
	p.ringSize = max(int(ring), p.slots*launchSamples)
	return p, nil
}

// race times the two kinds of sliders in turn on the first launches, whose games count like any others.
type race struct {
	winner   Sliders
	launches int
	speeds   [2]float64 // each one's best, in nodes a second
}

// raceLaunches is enough for the games to drift apart, as they will for the rest of the run.
const raceLaunches = 24

func (r *race) next() Sliders { return cmp.Or(r.winner, [2]Sliders{Fold, Hyperbola}[r.launches%2]) }

func (r *race) note(nodes int64, took time.Duration) {
	if r.winner != "" {
		return
	}
	if speed := &r.speeds[r.launches%2]; r.launches >= raceLaunches/2 {
		*speed = max(*speed, float64(nodes)/took.Seconds())
	}
	if r.launches++; r.launches == raceLaunches {
		if r.winner = Fold; r.speeds[1] > r.speeds[0] {
			r.winner = Hyperbola
		}
	}
}
