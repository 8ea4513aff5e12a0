// Package gpuscan runs scan's jobs on an NVIDIA GPU. It stands apart so that importing
// magic links no driver code.
package gpuscan

//go:generate ../../../internal/sys/cuda/compile.sh kernels/scan.cu

import (
	_ "embed"
	"slices"
	"sync"

	"github.com/framchess/fram/internal/sys/cuda"
	"github.com/framchess/fram/magic/internal/scan"
)

//go:embed kernels/scan.ptx
var ptx string

// These mirror scan.cu.
const (
	perThread    = 128
	firstPairs   = 8
	stages       = 4
	blockThreads = 128
	seenBits     = 20
)

// The places in params.totals.
const (
	totalValid = iota
	totalKept
	totalQueued // by each stage
	totalOnes   = totalQueued + stages
)

// stageEnd returns how many pairs have been tried after a stage. Later stages have fewer
// multipliers, so each takes more pairs before it packs the survivors again.
func stageEnd(stage int) int { return [stages]int{firstPairs, 32, 128, 1024}[stage] }

// params mirrors Job in scan.cu.
type params struct {
	keys, sizes, pairs, parents, binomials, totals, hits, from, to, seen cuda.Pointer

	first, seed                                         uint64
	count, base, step, kind, form, bits, ones, maxScore uint32
	keep, classes, parentCount, tally, spare            uint32
	stage, firstPair, endPair                           uint32
}

// GPU is a scan.Device. It runs one job at a time.
type GPU struct {
	device *cuda.Device
	module *cuda.Module
	// Multipliers in one launch: few enough that a GPU which also drives a display stays responsive.
	sweepBatch, filterBatch uint64

	mu              sync.Mutex
	binomials, seen cuda.Buffer[uint64]
	queues          [2]cuda.Buffer[uint64] // each stage reads one and writes the other
	pairs           map[pairsKey][]uint64
}

// New loads the kernels. What it allocates lasts until the device is closed.
func New(device *cuda.Device) (*GPU, error) { return newGPU(device, 1<<28, 1<<24) }

func newGPU(device *cuda.Device, sweepBatch, filterBatch int) (*GPU, error) {
	module, err := device.Load(ptx)
	if err != nil {
		return nil, err
	}
	g := &GPU{
		device:      device,
		module:      module,
		sweepBatch:  uint64(sweepBatch),
		filterBatch: uint64(filterBatch),
		pairs:       map[pairsKey][]uint64{},
	}
	var binomials []uint64
	for _, row := range scan.NewBinomials() {
		binomials = append(binomials, row[:]...)
	}
	arena := cuda.Arena{Device: device}
	g.binomials = cuda.Copy(&arena, binomials)
	for i := range g.queues {
		g.queues[i] = cuda.Make[uint64](&arena, filterBatch)
	}
	g.seen = cuda.Make[uint64](&arena, 1<<seenBits)
	return g, arena.Err
}

// Name returns the GPU's model.
func (g *GPU) Name() string { return g.device.Name }

// Scan runs a job. One with slots too wide for the kernels runs on the CPU.
func (g *GPU) Scan(set *scan.Set, job scan.Job) (scan.Result, error) {
	if set.Bits > scan.MaxDeviceBits {
		return scan.CPU{}.Scan(set, job)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	arena := cuda.Arena{Device: g.device}
	result, err := g.run(&arena, set, job)
	freeErr := arena.Free()
	if err != nil {
		return scan.Result{}, err
	}
	return result, freeErr
}

// upload copies a job to the GPU. The extra elements keep every buffer from being empty.
func (g *GPU) upload(arena *cuda.Arena, set *scan.Set, job scan.Job, narrow bool) params {
	p := params{
		keys:        cuda.Copy(arena, set.Keys).Pointer(),
		sizes:       cuda.Copy(arena, set.Sizes).Pointer(),
		parents:     cuda.Copy(arena, slices.Concat(job.Parents, []uint64{0})).Pointer(),
		binomials:   g.binomials.Pointer(),
		seed:        job.Seed,
		base:        job.Base,
		step:        job.Step,
		kind:        uint32(job.Kind),
		form:        uint32(set.Form),
		bits:        uint32(set.Bits),
		ones:        uint32(job.Ones),
		maxScore:    uint32(job.MaxScore),
		keep:        uint32(job.Keep),
		classes:     uint32(len(set.Sizes)),
		parentCount: uint32(len(job.Parents)),
		tally:       flag(job.Tally),
		spare:       flag(set.Spare || set.Narrow()),
	}
	if !narrow {
		pairs := g.pairsFor(set, job)
		p.pairs = cuda.Copy(arena, slices.Concat(pairs, []uint64{0})).Pointer()
		p.endPair = uint32(len(pairs) / 2)
	}
	return p
}

func (g *GPU) run(arena *cuda.Arena, set *scan.Set, job scan.Job) (result scan.Result, err error) {
	narrow := job.Kind == scan.Sweep && set.Narrow()
	p := g.upload(arena, set, job, narrow)
	totals := cuda.Make[uint64](arena, totalOnes+64)
	hits := cuda.Make[uint64](arena, job.Keep+1)
	if arena.Err != nil {
		return result, arena.Err
	}
	p.totals = totals.Pointer()
	p.hits = hits.Pointer()
	if job.Distinct {
		p.seen = g.seen.Pointer()
		if err := g.seen.Clear(); err != nil {
			return result, err
		}
	}

	batch := g.filterBatch
	if narrow {
		batch = g.sweepBatch
	}
	sums := make([]uint64, totalOnes+64)
	for done := uint64(0); done < job.Count; done += batch {
		if job.Stop && sums[totalKept] >= uint64(job.Keep) {
			break
		}
		p.first = job.First + done
		p.count = uint32(min(batch, job.Count-done))
		if err := g.launch(p, narrow, totals); err != nil {
			return result, err
		}
		if err := totals.Download(sums); err != nil {
			return result, err
		}
	}
	result.Valid = sums[totalValid]
	result.Ones = [64]uint64(sums[totalOnes:])
	result.Hits = make([]uint64, min(sums[totalKept], uint64(job.Keep)))
	return result, hits.Download(result.Hits)
}

func (g *GPU) launch(p params, narrow bool, totals cuda.Buffer[uint64]) error {
	grid := cuda.Cover((int(p.count)+perThread-1)/perThread, blockThreads)
	if narrow {
		return g.module.Launch("sweep", grid, p)
	}
	if err := totals.Slice(totalQueued, totalOnes).Clear(); err != nil {
		return err
	}
	pairs := p.endPair
	for kernel := "filter"; p.stage == 0 || p.firstPair < pairs; kernel = "sift" {
		p.endPair = min(pairs, uint32(stageEnd(int(p.stage))))
		p.to = g.queues[p.stage%2].Pointer()
		if err := g.module.Launch(kernel, grid, p); err != nil {
			return err
		}
		p.from = p.to
		p.firstPair = p.endPair
		p.stage++
	}
	return g.module.Launch("confirm", grid, p)
}

func flag(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}
