// Package nnue is the neural evaluation: the network, its file and its efficiently updated inference.
//
// Each side sees the board from its own first rank, mirrored so that its king is on files a to d. The
// pieces that it sees select rows of InputWeights, whose sum with InputBias is its accumulator. Both
// accumulators, the mover's first, pass through a squared clipped ReLU into one of several outputs,
// chosen by the number of pieces.
package nnue

import (
	"errors"
	"fmt"
	"slices"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/sys/memory"
)

// The quantisation. In floating point, with activations clipped to [0, 1], the output is score/Scale.
const (
	InputUnit  = 255 // 1.0 in InputWeights and InputBias
	OutputUnit = 128 // 1.0 in OutputWeights
	Scale      = 400

	// MaxOutputWeight keeps an activation times a weight inside 16 bits.
	MaxOutputWeight = 128
)

// Limits on a network's shape.
const (
	Features         = 768 // for each king bucket
	HiddenStep       = 128
	MaxHidden        = 4096
	MaxKingBuckets   = 32
	MaxOutputBuckets = 32
)

// Shape is a network's dimensions.
type Shape struct {
	Hidden        int // for each side; a multiple of HiddenStep
	OutputBuckets int
	KingMap       [32]uint8 // the king bucket for each rank*4 + file of the king, after mirroring
}

// KingBuckets returns the number of sets of input weights.
func (s *Shape) KingBuckets() int { return int(slices.Max(s.KingMap[:])) + 1 }

// Validate returns why the engine cannot run a network of this shape, or nil.
func (s *Shape) Validate() error {
	switch {
	case s.Hidden < HiddenStep || s.Hidden > MaxHidden || s.Hidden%HiddenStep != 0:
		return fmt.Errorf("the width is %d, not a multiple of %d up to %d", s.Hidden, HiddenStep, MaxHidden)
	case s.OutputBuckets < 1 || s.OutputBuckets > MaxOutputBuckets:
		return fmt.Errorf("there are %d output buckets, not 1 to %d", s.OutputBuckets, MaxOutputBuckets)
	case s.KingBuckets() > MaxKingBuckets:
		return fmt.Errorf("there are %d king buckets, more than %d", s.KingBuckets(), MaxKingBuckets)
	}
	return nil
}

// OutputBucket returns the output to use with that many pieces on the board, kings included.
func (s *Shape) OutputBucket(pieces int) int { return (min(pieces, 32) - 1) * s.OutputBuckets / 32 }

// View is how one side sees the board: its king bucket, and the flips of colour, rank and file.
type View uint16

// ViewOf returns the view of a side whose king is on the given square.
func (s *Shape) ViewOf(side chess.Color, king chess.Square) View {
	flip := View(side)*(64|56) | View(king>>2&1)*7
	seen := (View(king) ^ flip) & 63
	return View(s.KingMap[seen>>3<<2|seen&3])<<7 | flip
}

// Row returns the row of InputWeights for a piece:
// king bucket × 768 + (piece type - 1) × 128 + 64 if it is the opponent's + the square as seen.
func (v View) Row(piece chess.Piece, s chess.Square) int { return v.row(featureOf(piece, s)) }

// feature is a piece on a square as White sees it, unmirrored.
type feature uint16

func featureOf(piece chess.Piece, s chess.Square) feature {
	return feature(piece&7-1)<<7 | feature(piece&8)<<3 | feature(s)
}

func (v View) row(f feature) int { return int(v>>7)*Features + int(f^feature(v&127)) }

// Network is a quantised network. It must not change while an Evaluator uses it.
type Network struct {
	Shape
	InputWeights  []int16 // [king bucket × Features][Hidden]
	InputBias     []int16 // [Hidden]
	OutputWeights []int16 // [output bucket][mover, opponent][Hidden]
	OutputBias    []int32 // [output bucket], in score units
}

// NewNetwork returns a network of zeros.
func NewNetwork(s Shape) (*Network, error) {
	if err := s.Validate(); err != nil {
		return nil, err
	}
	return &Network{
		Shape:         s,
		InputWeights:  memory.Make[int16](s.KingBuckets() * Features * s.Hidden),
		InputBias:     memory.Make[int16](s.Hidden),
		OutputWeights: memory.Make[int16](s.OutputBuckets * 2 * s.Hidden),
		OutputBias:    make([]int32, s.OutputBuckets),
	}, nil
}

// WithKingMap returns a network that scores as n does, with n's input weights in every king bucket. n must
// have only one.
func (n *Network) WithKingMap(kingMap [32]uint8) (*Network, error) {
	grown, err := NewNetwork(Shape{n.Hidden, n.OutputBuckets, kingMap})
	if err != nil {
		return nil, err
	}
	for bucket := range slices.Chunk(grown.InputWeights, len(n.InputWeights)) {
		copy(bucket, n.InputWeights)
	}
	copy(grown.InputBias, n.InputBias)
	copy(grown.OutputWeights, n.OutputWeights)
	copy(grown.OutputBias, n.OutputBias)
	return grown, nil
}

func (n *Network) checkWeights() error {
	if slices.Min(n.OutputWeights) < -MaxOutputWeight || slices.Max(n.OutputWeights) > MaxOutputWeight {
		return fmt.Errorf("an output weight lies beyond ±%d", MaxOutputWeight)
	}
	if slices.Min(n.OutputBias) < -1<<15 || slices.Max(n.OutputBias) >= 1<<15 {
		return errors.New("an output bias lies beyond ±32,767")
	}
	return nil
}

// score turns the output layer's sum, which wraps at 32 bits, into a score for the mover.
func (n *Network) score(sum int32, bucket int) int {
	return int(int64(sum)*Scale/(InputUnit*InputUnit*OutputUnit)) + int(n.OutputBias[bucket])
}

// Evaluate is the definition of the network's score for the side to move. An Evaluator gives the
// same far sooner.
func (n *Network) Evaluate(p *chess.Position) int {
	bucket := n.OutputBucket(p.Occupied().Count())
	var sum int32
	for i, side := range [2]chess.Color{p.Turn(), p.Turn().Other()} {
		view, accumulator := n.ViewOf(side, p.King(side)), slices.Clone(n.InputBias)
		for s, piece := range p.All() {
			for j, weight := range n.InputWeights[view.Row(piece, s)*n.Hidden:][:n.Hidden] {
				accumulator[j] += weight
			}
		}
		for j, weight := range n.OutputWeights[(2*bucket+i)*n.Hidden:][:n.Hidden] {
			active := int32(min(max(accumulator[j], 0), InputUnit))
			sum += active * active * int32(weight)
		}
	}
	return n.score(sum, bucket)
}
