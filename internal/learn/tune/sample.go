package tune

import (
	"math"
	"math/rand/v2"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/classic"
)

// run holds the uses of weights in one sum. Most count +1 or -1, and take one word: the weight's index,
// doubled, plus 1 for minus. The rest take two: the index and the count.
type run struct{ singles, counted []uint16 }

// The doubled index must fit a word.
const _ = uint16(2 * classic.Count)

func (r *run) add(weight, count int) {
	switch count {
	case 0:
	case 1, -1:
		r.singles = append(r.singles, uint16(2*weight+(1-count)/2))
	default:
		r.counted = append(r.counted, uint16(weight), uint16(count))
	}
}

// The sums of a position. The linear one holds White's uses less Black's; the rest come in twos,
// White's first.
const (
	linear     = 0
	danger     = 1
	initiative = 3
	scale      = 5
	sums       = 7
)

// sample is a traced position. Its runs follow those of the sample before it on its page.
type sample struct {
	target float32 // White's expected result
	ends   [2*sums + 1]uint16
	phase  uint8
	drawn  [2]bool
}

func (s *sample) run(words []uint16, sum int) run {
	return run{words[s.ends[2*sum]:s.ends[2*sum+1]], words[s.ends[2*sum+1]:s.ends[2*sum+2]]}
}

func (s *sample) size() int { return int(s.ends[2*sums]) }

// page holds some samples in a row, so that an epoch reads memory in order and yet shuffles cheaply.
type page struct {
	samples []sample
	words   []uint16
}

const (
	pageWords   = 20 << 10
	pageSamples = 128
	openPages   = 512 // filled at once, so that a game's positions land on different pages
)

// collector traces positions into pages.
type collector struct {
	full   []*page
	open   [openPages]*page
	random *rand.Rand
	seen   [classic.Count]float64 // how often each weight was used

	trace   classic.Trace
	sumOf   [classic.Count]classic.Sum
	net     [classic.Count]int
	scratch [sums]run
}

func newCollector(random *rand.Rand) *collector {
	c := &collector{random: random}
	for _, f := range classic.Fields() {
		for i := f.Start; i < f.End; i++ {
			c.sumOf[i] = f.Sum
		}
	}
	return c
}

// add reports whether the weights have any part in p's score.
func (c *collector) add(p *chess.Position, target float64) bool {
	if !c.trace.Fill(p) {
		return false
	}
	for i, r := range c.scratch {
		c.scratch[i] = run{r.singles[:0], r.counted[:0]}
	}
	for _, u := range c.trace.Uses {
		c.seen[u.Weight]++
		if sum := c.sumOf[u.Weight]; sum == classic.Linear {
			c.net[u.Weight] += u.Count * (1 - 2*int(u.Side))
		} else {
			c.scratch[2*int(sum)-1+int(u.Side)].add(u.Weight, u.Count)
		}
	}
	for _, u := range c.trace.Uses {
		c.scratch[linear].add(u.Weight, c.net[u.Weight])
		c.net[u.Weight] = 0
	}

	s := sample{target: float32(target), phase: uint8(c.trace.Phase), drawn: c.trace.Drawn}
	for i, r := range c.scratch {
		s.ends[2*i+1] = s.ends[2*i] + uint16(len(r.singles))
		s.ends[2*i+2] = s.ends[2*i+1] + uint16(len(r.counted))
	}
	to := c.pageWithRoom(s.size())
	to.samples = append(to.samples, s)
	for _, r := range c.scratch {
		to.words = append(append(to.words, r.singles...), r.counted...)
	}
	return true
}

func (c *collector) pageWithRoom(words int) *page {
	slot := &c.open[c.random.IntN(openPages)]
	if *slot != nil && (len((*slot).words)+words > pageWords || len((*slot).samples) == pageSamples) {
		c.full, *slot = append(c.full, *slot), nil
	}
	if *slot == nil {
		*slot = &page{make([]sample, 0, pageSamples), make([]uint16, 0, pageWords)}
	}
	return *slot
}

func (c *collector) pages() []*page {
	pages := c.full
	for _, p := range c.open {
		if p != nil {
			pages = append(pages, p)
		}
	}
	return pages
}

func countSamples(pages []*page) (n int) {
	for _, p := range pages {
		n += len(p.samples)
	}
	return n
}

const scoreScale = 400

func sigmoid(score float64) float64 { return 1 / (1 + math.Exp(-score/scoreScale)) }
