package train

import (
	"slices"

	"github.com/framchess/fram/internal/eval/nnue"
)

// forwardTiles make one task of the forward pass: enough to repay loading a column's weights into the cache.
const forwardTiles = 8

// forward finds the loss of a batch, and its slope at each sample's output.
func (d *cpuDevice) forward(batch []Sample, u Update) []tile {
	sorted, tiles := d.sorted[:len(batch)], d.tiles[:divideUp(len(batch), tileSamples)]
	sortByPieces(sorted, batch)
	parallel(d.threads, len(tiles), func(i int) {
		first := i * tileSamples
		tiles[i].index(&d.shape, first, sorted[first:min(first+tileSamples, len(sorted))], u.Dropout)
	})
	groups := divideUp(len(tiles), forwardTiles)
	parallel(d.threads, len(d.columns)*groups, func(task int) {
		first := task % groups * forwardTiles
		d.activate(&d.columns[task/groups], tiles[first:min(first+forwardTiles, len(tiles))])
	})
	parallel(d.threads, len(tiles), func(i int) { d.judge(&tiles[i], u.ResultWeight, len(batch)) })
	for i := range tiles {
		d.loss += tiles[i].loss
	}
	return tiles
}

func (d *cpuDevice) activate(c *column, tiles []tile) {
	bias := &c.input[d.layout.Shared]
	for i := range tiles {
		t := &tiles[i]
		for _, r := range t.runs {
			first := t.first + r.first
			d.kernels.forward(c.active[2*first:], c.sums[first:][:r.count], c.input, bias,
				d.outputRows(c.weights, r.bucket), t.rows[r.firstRow:], t.counts[r.first:])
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
