package train

import "github.com/framchess/fram/internal/eval/nnue"

// Dropout hides some of each sample's relations, from both sides alike. The network then cannot know a
// game by a few rare ones, and learn its scores by heart. The zero Dropout hides none.
type Dropout struct {
	Share float32
	Seed  uint32 // new at each step
}

// Gain is what the weights of the other relations are multiplied by, so that the mean sum stays the same.
func (d Dropout) Gain() float32 { return 1 / (1 - d.Share) }

// Keeps reports whether a sample keeps the relation whose rows, counted as in Layout, are given.
func (d Dropout) Keeps(s *Sample, rows nnue.RowPair) bool { return d.sieve(s).keeps(rows) }

// sieve is a Dropout for one sample.
type sieve struct{ salt, threshold uint32 }

func (d Dropout) sieve(s *Sample) sieve {
	return sieve{uint32(mix(s.Occupied + uint64(d.Seed))), uint32(d.Share * (1 << 16))}
}

func (s sieve) keeps(rows nnue.RowPair) bool {
	x := (uint32(rows) ^ s.salt) * 0x9e3779b1
	x = (x ^ x>>15) * 0x85ebca6b
	return x>>16 >= s.threshold
}
