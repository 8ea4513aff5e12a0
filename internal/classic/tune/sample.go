package tune

import (
	"math"
	"math/rand/v2"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/classic"
)

// use is a weight and how often it counts.
type use struct {
	weight uint16
	count  int16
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

// sample is a traced position. Its uses follow those of the sample before it on its page.
type sample struct {
	target float32 // White's expected result
	ends   [sums + 1]uint16
	phase  uint8
	drawn  [2]bool
}

// page holds some samples in a row, so that an epoch reads memory in order and yet shuffles cheaply.
type page struct {
	samples []sample
	uses    []use
}

const (
	pageUses  = 1 << 14
	openPages = 512 // filled at once, so that a game's positions land on different pages
)

// collector traces positions into pages.
type collector struct {
	full   []*page
	open   [openPages]*page
	random *rand.Rand
	seen   [classic.Count]float64 // how often each weight was used

	trace   classic.Trace
	sumOf   [classic.Count]classic.Sum
	net     [classic.Count]int16
	scratch [sums][]use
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
	for i := range c.scratch {
		c.scratch[i] = c.scratch[i][:0]
	}
	for _, u := range c.trace.Uses {
		c.seen[u.Weight]++
		if sum := c.sumOf[u.Weight]; sum == classic.Linear {
			c.net[u.Weight] += int16(u.Count * (1 - 2*int(u.Side)))
		} else {
			list := &c.scratch[2*int(sum)-1+int(u.Side)]
			*list = append(*list, use{uint16(u.Weight), int16(u.Count)})
		}
	}
	for _, u := range c.trace.Uses {
		if n := c.net[u.Weight]; n != 0 {
			c.scratch[linear], c.net[u.Weight] = append(c.scratch[linear], use{uint16(u.Weight), n}), 0
		}
	}

	s := sample{target: float32(target), phase: uint8(c.trace.Phase), drawn: c.trace.Drawn}
	for i, list := range c.scratch {
		s.ends[i+1] = s.ends[i] + uint16(len(list))
	}
	to := c.pageWithRoom(int(s.ends[sums]))
	to.samples = append(to.samples, s)
	for _, list := range c.scratch {
		to.uses = append(to.uses, list...)
	}
	return true
}

func (c *collector) pageWithRoom(uses int) *page {
	slot := &c.open[c.random.IntN(openPages)]
	if *slot != nil && len((*slot).uses)+uses > pageUses {
		c.full, *slot = append(c.full, *slot), nil
	}
	if *slot == nil {
		*slot = &page{make([]sample, 0, pageUses/128), make([]use, 0, pageUses)}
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
