package train

import (
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
)

// backward fills one column's gradient.
func (d *cpuDevice) backward(index int, tiles []tile) {
	c, l := &d.columns[index], d.layout
	for i := range tiles {
		t := &tiles[i]
		active := c.active[2*t.first:]
		for _, r := range t.runs {
			slopes := t.slopes[r.first:][:r.count]
			d.kernels.derive(active[2*r.first:], slopes, d.outputRows(c.weights, r.bucket), d.outputRows(c.gradient, r.bucket))
		}
		d.kernels.collect(c.gradient, active, t.lists, t.listCount)
		if index == 0 {
			for bucket, slope := range t.biasSlopes {
				c.gradient[l.OutputBias][bucket] += slope
			}
		}
	}

	// Each side sees exactly one king of its own, so those rows have between them the bias's gradient.
	ownKing := nnue.View(0).Row(chess.WhiteKing, 0)
	for first := 0; first < l.Relations; first += nnue.Features {
		for square := range 64 {
			d.addGradient(c, l.Bias, first+ownKing+square)
		}
	}
	for row, factor := range d.factors {
		if factor != NoFactor {
			d.addGradient(c, factor, row)
		}
	}
}

func (d *cpuDevice) addGradient(c *column, to, from int) {
	d.kernels.add(c.gradient[to:][:1], c.gradient[to:], c.gradient[from:])
}

// update applies AdamW to a column, one stretch of rows with the same limit at a time.
func (d *cpuDevice) update(c *column, u Update) {
	l, from := d.layout, 0
	for _, to := range [...]int{l.Relations, l.Shared, l.RelationFactors, l.Bias, l.Output, l.OutputBias, l.Rows} {
		if to > from {
			constants := adamConstants(u.ofRow(l, from), l.Limit(from))
			d.kernels.adamW(c.weights[from:to], c.mean[from:to], c.square[from:to], c.gradient[from:to], constants)
		}
		from = to
	}
	d.pack(c)
}

func (d *cpuDevice) packAll() {
	parallel(d.threads, len(d.columns), func(i int) { d.pack(&d.columns[i]) })
}

// pack readies a column's weights for the forward pass.
func (d *cpuDevice) pack(c *column) {
	l := d.layout
	plain := packConstants(l.sumLimit(0), 1)
	relation := packConstants(RelationLimit, d.gain)
	for row, factor := range d.factors {
		added, constants := d.zero, plain
		if factor != NoFactor {
			added = c.weights[factor:]
		}
		if row >= l.Relations {
			constants = relation
		}
		d.kernels.pack(c.input[row:][:1], c.weights[row:], added, constants)
	}
	d.kernels.pack(c.input[l.Shared:], c.weights[l.Bias:], d.zero, plain)
}
