package train

import (
	"slices"

	"github.com/framchess/fram/internal/eval/nnue"
)

// tileSamples is few enough that one strip of their activations stays in the level 2 cache, and
// many enough that each input row is wanted several times.
const tileSamples = 512

// tile is part of a batch, indexed both ways: the rows of each sample, and the samples of each row.
type tile struct {
	first   int // its place in the batch
	samples []Sample
	runs    []run
	rows    []uint16

	lists     []uint16 // for kernels.collect
	listCount int
	places    []int32 // scratch, for each input row

	slopes     []float32 // of the loss, at each sample's output
	biasSlopes [nnue.MaxOutputBuckets]float32
	loss       float64
}

// run is neighbouring samples with the same number of pieces, and so the same output bucket.
type run struct {
	first, count   int
	pieces, bucket int
	firstRow       int
}

// sortByPieces makes runs long. That makes the kernels' loops predictable, too.
func sortByPieces(sorted, batch []Sample) {
	var places [maxPieces + 2]int
	for i := range batch {
		places[batch[i].Count+1]++
	}
	for count := range maxPieces {
		places[count+1] += places[count]
	}
	for i := range batch {
		place := &places[batch[i].Count]
		sorted[*place] = batch[i]
		*place++
	}
}

// index finds the rows of each sample.
func (t *tile) index(shape *nnue.Shape, first int, samples []Sample) {
	t.first, t.samples, t.runs = first, samples, t.runs[:0]
	rows, used := slices.Grow(t.rows[:0], 2*maxPieces*len(samples)), 0
	for i := range samples {
		pieces := int(samples[i].Count)
		if i == 0 || pieces != int(samples[i-1].Count) {
			t.runs = append(t.runs, run{first: i, pieces: pieces, bucket: shape.OutputBucket(pieces), firstRow: used})
		}
		t.runs[len(t.runs)-1].count++
		samples[i].Rows(shape, rows[used:used+2*pieces])
		used += 2 * pieces
	}
	t.rows = rows[:used]
}

// transpose lists, for each row in use, the sides of samples that use it. The backward pass can then sum
// a row's gradient in registers and store it once.
func (t *tile) transpose(inputRows int) {
	places := slices.Grow(t.places[:0], inputRows)[:inputRows]
	clear(places)
	for _, row := range t.rows {
		places[row]++
	}
	room := len(t.rows) + 2*min(inputRows, len(t.rows))
	lists, used, listCount := slices.Grow(t.lists[:0], room)[:room], int32(0), 0
	for row, count := range places {
		if count > 0 {
			lists[used], lists[used+1], places[row] = uint16(row), uint16(count), used+2
			used += 2 + count
			listCount++
		}
	}
	rows := t.rows
	for _, r := range t.runs {
		for side := 2 * r.first; side < 2*(r.first+r.count); side++ {
			for _, row := range rows[:r.pieces] {
				lists[places[row]] = uint16(side)
				places[row]++
			}
			rows = rows[r.pieces:]
		}
	}
	t.places, t.lists, t.listCount = places, lists[:used], listCount
}
