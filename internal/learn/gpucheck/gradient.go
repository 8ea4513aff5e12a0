package gpucheck

import (
	"math"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/train"
)

// plain is a step's loss and gradient by the definition, in double precision.
type plain struct {
	*train.Model
	train.Update
	layout  train.Layout
	factors []int
	lister  *nnue.Lister

	loss     float64
	gradient []float64
}

func plainGradient(m *train.Model, batch []train.Sample, u train.Update) (loss float64, gradient []float64) {
	p := plain{
		Model:    m,
		Update:   u,
		layout:   train.LayoutOf(&m.Shape),
		factors:  train.Factors(&m.Shape),
		lister:   nnue.NewLister(m.Shape),
		gradient: make([]float64, len(m.Weights)),
	}
	for i := range batch {
		p.add(&batch[i], 1/float64(len(batch)))
	}
	return p.loss, p.gradient
}

// inputs returns the rows that the mover sees, and those that the opponent does.
func (p *plain) inputs(s *train.Sample) (rows [2][]int) {
	pieces, relations := p.lister.List(s.Board())
	for side := range rows {
		for _, pair := range pieces {
			rows[side] = append(rows[side], int(pair.Of(chess.Color(side))))
		}
		for _, pair := range relations {
			if p.Dropout.Keeps(s, pair) {
				rows[side] = append(rows[side], int(pair.Of(chess.Color(side))))
			}
		}
	}
	return rows
}

func (p *plain) weight(row, unit int) float64 { return float64(p.Weights[row*p.Hidden+unit]) }

func (p *plain) activation(rows []int, unit int) float64 {
	const limit = float64(train.RelationLimit)
	sum := p.weight(p.layout.Bias, unit)
	for _, row := range rows {
		weight := p.weight(row, unit)
		if p.factors[row] != train.NoFactor {
			weight += p.weight(p.factors[row], unit)
		}
		if row >= p.layout.Relations {
			weight = min(max(weight, -limit), limit) * float64(p.Dropout.Gain())
		}
		sum += weight
	}
	return min(max(sum, 0), 1)
}

func (p *plain) add(s *train.Sample, share float64) {
	l, width := p.layout, p.Hidden
	rows, bucket := p.inputs(s), p.OutputBucket(int(s.Count))
	outputRow := l.Output + 2*bucket // the opponent's follows

	active := make([]float64, 2*width)
	output := p.weight(l.OutputBias, bucket)
	for j := range active {
		active[j] = p.activation(rows[j/width], j%width)
		output += active[j] * active[j] * p.weight(outputRow, j)
	}
	predicted := 1 / (1 + math.Exp(-output))
	miss := predicted - float64(s.Target(p.ResultWeight))
	p.loss += miss * miss

	slope := 2 * miss * predicted * (1 - predicted) * share
	p.gradient[l.OutputBias*width+bucket] += slope
	for j, a := range active {
		p.gradient[outputRow*width+j] += slope * a * a
		if a > 0 && a < 1 {
			p.addToInputs(rows[j/width], j%width, 2*slope*a*p.weight(outputRow, j))
		}
	}
}

func (p *plain) addToInputs(rows []int, unit int, slope float64) {
	p.gradient[p.layout.Bias*p.Hidden+unit] += slope
	for _, row := range rows {
		p.gradient[row*p.Hidden+unit] += slope
		if factor := p.factors[row]; factor != train.NoFactor {
			p.gradient[factor*p.Hidden+unit] += slope
		}
	}
}
