package gpuplay

import (
	"cmp"
	"fmt"
	"math/bits"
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
	sliders            Sliders // "" if both fit, and may race
}

// resident returns how many blocks of that many games the card runs at once, or an error for none.
func (c *card) resident(s Sliders, perBlock int) (int, error) {
	grid, _ := c.grid(s, 0, perBlock)
	return c.module.Resident("play"+string(s), perBlock, grid.Shared)
}

// largestBlocks finds the largest block that fits, as its threads share one copy of the tables.
func (c *card) largestBlocks(s Sliders) (blocks, perBlock int, err error) {
	for perBlock = maxThreads; perBlock > 0; perBlock -= warp {
		blocks, err = c.resident(s, perBlock)
		if err == nil {
			break
		}
	}
	return blocks, perBlock, err
}

func (c *card) makePlan(o Options) (p plan, err error) {
	// Hyperbola needs the least shared memory, so it never runs fewer games.
	blocks, largest, err := c.largestBlocks(cmp.Or(o.Sliders, Hyperbola))
	if err != nil {
		return p, err
	}
	free, _, err := c.arena.Device.Memory()
	if err != nil {
		return p, err
	}
	ring := min(o.Window, free/2/sampleBytes)
	budget := free/10*9 - ring*sampleBytes - weightBytes(&o.Shape)

	// Samples of one launch must not wrap round the ring and overwrite each other half way.
	const launchSamples = selfplay.MaxPlies + launchSteps
	each := int64(c.gameBytes) + threadBytes(&o.Shape) + int64(unsafe.Sizeof(opening{})+2*unsafe.Sizeof(record{}))
	if o.Window > 0 {
		each += (selfplay.MaxPlies + launchSamples) * sampleBytes
	}
	slots := int64(blocks * largest)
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
	p.perBlock = perBlock * warp
	p.slots = blocks * p.perBlock
	p.ringSize = max(int(ring), p.slots*launchSamples)

	// On a card with little shared memory, such as Turing's, FoldingHash's table would crowd out games.
	p.sliders = o.Sliders
	if foldBlocks, _ := c.resident(Fold, p.perBlock); p.sliders == "" && foldBlocks < blocks {
		p.sliders = Hyperbola
	}
	return p, nil
}
