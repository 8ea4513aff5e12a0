package train

import (
	"fmt"

	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/sys/memory"
)

// cpuDevice trains on the processor. It cuts the weights into columns one strip wide, each small enough for a
// core's cache. A column's gradient is one thread's work, so nothing is merged afterwards, and the result
// does not depend on the number of threads.
type cpuDevice struct {
	shape   nnue.Shape
	layout  Layout
	factors []int
	kernels kernels
	threads int
	columns []column
	zero    []strip
	gain    float32 // of the relations' packed weights

	sorted []Sample
	tiles  []tile
	loss   float64
}

// column is one strip of every row, and of every sample's activations.
type column struct {
	weights, mean, square, gradient []strip

	input  []packed  // the input weights with their factors added, and then the bias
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
	d := &cpuDevice{
		shape:   m.Shape,
		layout:  l,
		factors: Factors(&m.Shape),
		kernels: k,
		threads: threads,
		columns: make([]column, m.Hidden/stripWidth),
		zero:    make([]strip, 1),
		gain:    1,
		sorted:  make([]Sample, batchSize),
		tiles:   make([]tile, divideUp(batchSize, tileSamples)),
	}
	strips := memory.Make[strip](len(d.columns) * 4 * l.Rows)
	packs := memory.Make[packed](len(d.columns) * (l.Shared + 1 + 2*batchSize))
	for i := range d.columns {
		d.columns[i] = column{
			weights:  take(&strips, l.Rows),
			mean:     take(&strips, l.Rows),
			square:   take(&strips, l.Rows),
			gradient: take(&strips, l.Rows),
			input:    take(&packs, l.Shared+1),
			active:   take(&packs, 2*batchSize),
			sums:     make([]float32, batchSize),
		}
	}
	d.load(m)
	return d
}

// take cuts length elements from the start of room.
func take[T any](room *[]T, length int) []T {
	part := (*room)[:length:length]
	*room = (*room)[length:]
	return part
}

func (d *cpuDevice) Name() string {
	if d.threads == 1 {
		return fmt.Sprintf("the CPU (%s, 1 thread)", d.kernels.name)
	}
	return fmt.Sprintf("the CPU (%s, %d threads)", d.kernels.name, d.threads)
}

func (d *cpuDevice) Close() error { return nil }

func (d *cpuDevice) TakeLoss() (float64, error) {
	loss := d.loss
	d.loss = 0
	return loss, nil
}

func (d *cpuDevice) load(m *Model) {
	d.pair(m, func(ours, theirs *strip) { *ours = *theirs })
	d.packAll()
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
	if d.gain != u.Dropout.Gain() {
		d.gain = u.Dropout.Gain()
		d.packAll()
	}
	tiles := d.forward(batch, u)
	parallel(d.threads, len(tiles), func(i int) { tiles[i].transpose(d.layout.Shared) })
	parallel(d.threads, len(d.columns), func(i int) {
		d.backward(i, tiles)
		d.update(&d.columns[i], u)
	})
	return nil
}
