package train

import (
	"slices"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
)

// tileSamples is few enough that one strip of their activations stays in the level 2 cache, and
// many enough that each input row is wanted several times.
const tileSamples = 1024

// tile is part of a batch, indexed both ways: the rows of each sample, and the samples of each row.
type tile struct {
	first   int // its place in the batch
	samples []Sample
	runs    []run
	lister  *nnue.Lister

	// For kernels.forward: how many inputs each sample has, and both sides' rows for each input.
	counts []uint16
	rows   []uint16

	lists     []uint16 // for kernels.collect
	listCount int
	places    []int32 // scratch, for each input row

	slopes     []float32 // of the loss, at each sample's output
	biasSlopes [nnue.MaxOutputBuckets]float32
	loss       float64
}

// run is neighbouring samples with the same output bucket.
type run struct {
	first, count int
	bucket       int
	firstRow     int
}

// sortByPieces makes runs long, and puts samples that share rows together.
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
func (t *tile) index(shape *nnue.Shape, first int, samples []Sample, dropout Dropout) {
	if t.lister == nil {
		t.lister = nnue.NewLister(*shape)
	}
	t.first, t.samples = first, samples
	t.runs = t.runs[:0]
	t.counts = t.counts[:0]
	t.rows = t.rows[:0]
	for i := range samples {
		s, firstRow := &samples[i], len(t.rows)
		bucket := shape.OutputBucket(int(s.Count))
		if i == 0 || bucket != t.runs[len(t.runs)-1].bucket {
			t.runs = append(t.runs, run{first: i, bucket: bucket, firstRow: firstRow})
		}
		t.runs[len(t.runs)-1].count++

		pieces, relations := t.lister.List(s.Board())
		t.rows = appendRows(t.rows, pieces, sieve{})
		t.rows = appendRows(t.rows, relations, dropout.sieve(s))
		t.counts = append(t.counts, uint16((len(t.rows)-firstRow)/2))
	}
}

// appendRows writes every input and steps past those that are kept, which needs no branch.
func appendRows(rows []uint16, inputs []nnue.RowPair, s sieve) []uint16 {
	used := len(rows)
	rows = slices.Grow(rows, 2*len(inputs))[:used+2*len(inputs)]
	for _, pair := range inputs {
		rows[used], rows[used+1] = pair.Of(chess.White), pair.Of(chess.Black)
		step := 0
		if s.keeps(pair) {
			step = 2
		}
		used += step
	}
	return rows[:used]
}

// transpose lists, for each row in use, the sides of samples that use it. The backward pass can then sum
// a row's gradient in registers and store it once.
func (t *tile) transpose(inputRows int) {
	places := slices.Grow(t.places[:0], inputRows)[:inputRows]
	clear(places)
	for _, row := range t.rows {
		places[row]++
	}

	// Each list starts with its row and its length.
	room := len(t.rows) + 2*min(inputRows, len(t.rows))
	lists, used := slices.Grow(t.lists[:0], room)[:room], int32(0)
	t.listCount = 0
	for row, count := range places {
		if count > 0 {
			lists[used], lists[used+1] = uint16(row), uint16(count)
			places[row] = used + 2
			used += 2 + count
			t.listCount++
		}
	}

	rows := t.rows
	for sample, count := range t.counts {
		for i, row := range rows[:2*int(count)] {
			lists[places[row]] = uint16(2*sample + i&1)
			places[row]++
		}
		rows = rows[2*int(count):]
	}
	t.places, t.lists = places, lists[:used]
}
