package train

import (
	"fmt"
	"slices"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/sys/memory"
)

// forwardTiles make one task of the forward pass: enough to repay loading a column's weights into the cache.
const forwardTiles = 8

// cpuDevice trains on the processor. It cuts the weights into columns one strip wide, each small enough for a
// core's cache. A column's gradient is one thread's work, so nothing is merged afterwards, and the result
// does not depend on the number of threads.
type cpuDevice struct {
	shape   nnue.Shape
	layout  Layout
	kernels kernels
	threads int
	columns []column
	zeros   []strip

	sorted []Sample
	tiles  []tile
	loss   float64
}

// column is one strip of every row, and of every sample's activations.
type column struct {
	weights, mean, square, gradient []strip

	input  []packed  // the input weights with the shared ones added, and then the bias
	active []packed  // two for each sample
	sums   []float32 // this column's share of each sample's output
}

// CPU returns an Opener for the processor.
func CPU(threads int) Opener {
	return func(m *Model, batchSize int) (Device, error) {
		return newCPU(m, batchSize, threads, availableKernels()[0]), nil
	}
}

func newCPU(m *Model, batchSize, threads int, k kernels) *cpuDevice {
	l := LayoutOf(&m.Shape)
	d := &cpuDevice{shape: m.Shape, layout: l, kernels: k, threads: threads, columns: make([]column, m.Hidden/stripWidth)}
	d.sorted, d.tiles = make([]Sample, batchSize), make([]tile, divideUp(batchSize, tileSamples))
	d.zeros = make([]strip, nnue.Features)
	strips := memory.Make[strip](len(d.columns) * 4 * l.Rows)
	packs := memory.Make[packed](len(d.columns) * (l.Shared + 1 + 2*batchSize))
	for i := range d.columns {
		c := &d.columns[i]
		c.weights, c.mean, c.square, c.gradient = take(&strips, l.Rows), take(&strips, l.Rows), take(&strips, l.Rows), take(&strips, l.Rows)
		c.input, c.active, c.sums = take(&packs, l.Shared+1), take(&packs, 2*batchSize), make([]float32, batchSize)
	}
	d.load(m)
	return d
}

func (d *cpuDevice) Name() string {
	if d.threads == 1 {
		return fmt.Sprintf("the CPU (%s, 1 thread)", d.kernels.name)
	}
	return fmt.Sprintf("the CPU (%s, %d threads)", d.kernels.name, d.threads)
}

func (d *cpuDevice) Close() error { return nil }

func (d *cpuDevice) TakeLoss() (loss float64, _ error) {
	loss, d.loss = d.loss, 0
	return loss, nil
}

func (d *cpuDevice) load(m *Model) {
	d.pair(m, func(ours, theirs *strip) { *ours = *theirs })
	for i := range d.columns {
		d.pack(&d.columns[i])
	}
}

func (d *cpuDevice) Store(m *Model) error {
	d.pair(m, func(ours, theirs *strip) { *theirs = *ours })
	return nil
}

// pair visits each strip of the device's state with the same strip of m.
func (d *cpuDevice) pair(m *Model, visit func(ours, theirs *strip)) {
	for i, c := range d.columns {
		for row := range d.layout.Rows {
			at := row*m.Hidden + i*stripWidth
			visit(&c.weights[row], (*strip)(m.Weights[at:]))
			visit(&c.mean[row], (*strip)(m.Mean[at:]))
			visit(&c.square[row], (*strip)(m.Square[at:]))
		}
	}
}

func (d *cpuDevice) Step(batch []Sample, u Update) error {
	tiles := d.forward(batch, u.ResultWeight)
	parallel(d.threads, len(d.columns), func(i int) {
		d.backward(i, tiles)
		d.update(&d.columns[i], u)
	})
	return nil
}

// forward finds the loss of a batch, and its slope at each sample's output.
func (d *cpuDevice) forward(batch []Sample, resultWeight float32) []tile {
	sorted, tiles := d.sorted[:len(batch)], d.tiles[:divideUp(len(batch), tileSamples)]
	sortByPieces(sorted, batch)
	parallel(d.threads, len(tiles), func(i int) {
		first := i * tileSamples
		tiles[i].index(&d.shape, first, sorted[first:min(first+tileSamples, len(sorted))])
	})
	groups := divideUp(len(tiles), forwardTiles)
	parallel(d.threads, len(d.columns)*groups, func(task int) {
		first := task % groups * forwardTiles
		d.activate(&d.columns[task/groups], tiles[first:min(first+forwardTiles, len(tiles))])
	})
	parallel(d.threads, len(tiles), func(i int) {
		d.judge(&tiles[i], resultWeight, len(batch))
		tiles[i].transpose(d.layout.Shared)
	})
	for i := range tiles {
		d.loss += tiles[i].loss
	}
	return tiles
}

func (d *cpuDevice) activate(c *column, tiles []tile) {
	for i := range tiles {
		t := &tiles[i]
		for _, r := range t.runs {
			first := t.first + r.first
			d.kernels.forward(c.active[2*first:], c.sums[first:][:r.count], c.input, &c.input[d.layout.Shared],
				d.outputRows(c.weights, r.bucket), t.rows[r.firstRow:], r.pieces)
		}
	}
}

func (d *cpuDevice) outputRows(matrix []strip, bucket int) *[2]strip {
	return (*[2]strip)(matrix[d.layout.Output+2*bucket:])
}

// output returns the network's output for a sample of the sorted batch.
func (d *cpuDevice) output(sample, bucket int) float32 {
	sum := d.columns[0].weights[d.layout.OutputBias][bucket]
	for i := range d.columns {
		sum += d.columns[i].sums[sample]
	}
	return sum
}

func (d *cpuDevice) judge(t *tile, resultWeight float32, batchSize int) {
	t.slopes = slices.Grow(t.slopes[:0], len(t.samples))[:len(t.samples)]
	t.loss, t.biasSlopes = 0, [nnue.MaxOutputBuckets]float32{}
	for _, r := range t.runs {
		for i := r.first; i < r.first+r.count; i++ {
			predicted := sigmoid(d.output(t.first+i, r.bucket))
			miss := predicted - t.samples[i].Target(resultWeight)
			t.loss += float64(miss * miss)
			t.slopes[i] = 2 * miss * predicted * (1 - predicted) / float32(batchSize)
			t.biasSlopes[r.bucket] += t.slopes[i]
		}
	}
}

// backward fills one column's gradient.
func (d *cpuDevice) backward(index int, tiles []tile) {
	c, l := &d.columns[index], d.layout
	for i := range tiles {
		t := &tiles[i]
		active := c.active[2*t.first:]
		for _, r := range t.runs {
			d.kernels.derive(active[2*r.first:], t.slopes[r.first:][:r.count], d.outputRows(c.weights, r.bucket), d.outputRows(c.gradient, r.bucket))
		}
		d.kernels.collect(c.gradient, active, t.lists, t.listCount)
		if index == 0 {
			for bucket, slope := range t.biasSlopes {
				c.gradient[l.OutputBias][bucket] += slope
			}
		}
	}

	// Each side sees exactly one king of its own, so those rows have between them the bias's gradient.
	bias, ownKing := c.gradient[l.Bias:][:1], nnue.View(0).Row(chess.WhiteKing, 0)
	for first := 0; first < l.Shared; first += nnue.Features {
		for square := range 64 {
			d.kernels.add(bias, bias, c.gradient[first+ownKing+square:])
		}
		if shared := c.gradient[l.Shared:l.Bias]; l.HasShared() {
			d.kernels.add(shared, shared, c.gradient[first:])
		}
	}
}

func (d *cpuDevice) update(c *column, u Update) {
	l, from := d.layout, 0
	for _, to := range [...]int{l.Output, l.OutputBias, l.Rows} {
		d.kernels.adamW(c.weights[from:to], c.mean[from:to], c.square[from:to], c.gradient[from:to], adamConstants(u, l.Limit(from)))
		from = to
	}
	d.pack(c)
}

func (d *cpuDevice) pack(c *column) {
	l, shared := d.layout, d.zeros
	if l.HasShared() {
		shared = c.weights[l.Shared:]
	}
	for first := 0; first < l.Shared; first += nnue.Features {
		d.kernels.pack(c.input[first:][:nnue.Features], c.weights[first:], shared)
	}
	d.kernels.pack(c.input[l.Shared:], c.weights[l.Bias:], d.zeros)
}
