package scan

import (
	"iter"
	"math/bits"
)

// Kind says how a job numbers its multipliers.
type Kind uint32

// The kinds. The GPU kernels use the same numbers.
const (
	Sweep   Kind = iota // Base + i*Step, in 32 bits
	Draw                // sparse random numbers, and mutations of Parents
	Uniform             // uniform among all numbers, or among those with Ones bits set
	Sparse              // the i-th smallest number with Ones bits set
)

// AnyScore is the MaxScore that turns no valid multiplier away.
const AnyScore = 1 << 30

// MaxDeviceBits is the widest slot number that a GPU handles.
const MaxDeviceBits = 14

// Job is a run of multipliers to test: those numbered First to First+Count-1.
type Job struct {
	Kind         Kind
	First, Count uint64
	Base, Step   uint32
	Ones         int
	Seed         uint64
	Parents      []uint64
	MaxScore     int  // a valid multiplier that scores more is ignored
	Keep         int  // the most multipliers to return
	Distinct     bool // a footprint that was returned already need not be returned again
	Stop         bool // the job may end once it has Keep multipliers, leaving Valid too low
	Tally        bool // fill Result.Ones
}

// Result is what a job found.
type Result struct {
	Valid uint64
	Ones  [64]uint64 // how many valid multipliers have each bit set
	Hits  []uint64   // in no order
}

// Add joins another result to r, keeping at most keep hits.
func (r *Result) Add(other Result, keep int) {
	r.Valid += other.Valid
	for bit, n := range other.Ones {
		r.Ones[bit] += n
	}
	r.Hits = append(r.Hits, other.Hits[:min(len(other.Hits), max(0, keep-len(r.Hits)))]...)
}

// Device runs jobs. It is safe for concurrent use.
type Device interface {
	Name() string
	Scan(*Set, Job) (Result, error)
}

// Binomials holds n choose k, as [k][n].
type Binomials [65][65]uint64

// NewBinomials returns Pascal's triangle.
func NewBinomials() *Binomials {
	c := new(Binomials)
	for n := range 65 {
		c[0][n] = 1
		for k := 1; k <= n; k++ {
			c[k][n] = c[k-1][n-1] + c[k][n-1]
		}
	}
	return c
}

// Unrank returns the rank-th smallest number with k bits set, counting from 0.
func (c *Binomials) Unrank(k int, rank uint64) uint64 {
	var m uint64
	for n := 63; k > 0; n-- {
		if c[k][n] <= rank {
			rank -= c[k][n]
			m |= 1 << n
			k--
		}
	}
	return m
}

// nextSparse returns the next larger number with as many bits set (Gosper's rule).
func nextSparse(m uint64) uint64 {
	carried := m + m&-m
	return carried | (m^carried)>>2>>(bits.TrailingZeros64(m)&63)
}

// Multiplier returns multiplier i of a job of any kind but Sparse.
func (j *Job) Multiplier(i uint64, form Form) uint64 {
	if j.Kind == Sweep {
		return uint64(j.Base + uint32(i)*j.Step)
	}
	r := Random(Mix(j.Seed + i))
	width := form.Width()
	all := ^uint64(0) >> (64 - width)
	switch {
	case j.Kind == Uniform && j.Ones == 0:
		return r.Next() & all
	case j.Kind == Uniform:
		var m, fraction [1]uint64
		fillWithOnes(m[:], fraction[:], j.Seed+i, j.Ones, width)
		return m[0]
	case len(j.Parents) == 0:
		return r.Thin() & all
	}
	parent := j.Parents[r.Below(len(j.Parents))]
	return r.Mutate(parent) & all
}

// Batches yields the job's multipliers in order. The caller may overwrite each batch.
func (j *Job) Batches(form Form) iter.Seq[[]uint64] {
	return func(yield func([]uint64) bool) {
		buffer := make([]uint64, min(j.Count, BatchSize))
		scratch := make([]uint64, len(buffer))
		var next uint64
		if j.Kind == Sparse {
			next = NewBinomials().Unrank(j.Ones, j.First)
		}
		for done := uint64(0); done < j.Count; done += BatchSize {
			batch := buffer[:min(j.Count-done, BatchSize)]
			switch {
			case j.Kind == Sparse:
				next = fillSparse(batch, next)
			case j.Kind == Uniform && j.Ones > 0:
				fillWithOnes(batch, scratch, j.Seed+j.First+done, j.Ones, form.Width())
			case j.Kind == Uniform:
				fillUniform(batch, j.Seed+j.First+done, form.Width())
			default:
				for i := range batch {
					batch[i] = j.Multiplier(j.First+done+uint64(i), form)
				}
			}
			if !yield(batch) {
				return
			}
		}
	}
}

// twos lists the numbers with two bits set, in ascending order.
var twos = func() (all []uint64) {
	for high := range 64 {
		for low := range high {
			all = append(all, 1<<high|1<<low)
		}
	}
	return all
}()

// addToPlain sets each sum to a number plus its term.
func addToPlain(sums, terms []uint64, n uint64) {
	for i, term := range terms[:len(sums)] {
		sums[i] = n + term
	}
}

// fillSparse lists m and the numbers after it with as many bits set, and returns the next.
func fillSparse(batch []uint64, m uint64) uint64 {
	for len(batch) > 0 {
		batch[0] = m
		run := batch[:1]
		if m&3 == 3 { // the lowest two bits now take every place below the others
			places := bits.TrailingZeros64(m - 3)
			run = batch[:min(len(batch), places*(places-1)/2)]
			addTo(run, twos, m-3)
		}
		m = nextSparse(run[len(run)-1])
		batch = batch[len(run):]
	}
	return m
}
