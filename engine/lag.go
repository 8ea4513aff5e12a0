package engine

import (
	"slices"
	"time"

	"github.com/framchess/fram/chess"
)

// lagMeter learns how much time each move loses outside the engine, from the clocks that it is given:
// whatever has gone from one move to the next, beyond what the search took.
type lagMeter struct {
	last, present turn
	samples       []time.Duration // the newest last
	sampled       bool            // the newest comes from the present turn
}

// turn is a search on the clock. The zero turn is none.
type turn struct {
	ply   int
	clock Clock
	spent time.Duration
}

const lagSamples = 10

// observe notes the clock at the start of a search in p.
func (m *lagMeter) observe(p *chess.Position, clock Clock) {
	ply := 2*p.FullmoveNumber() + int(p.Turn())
	switch {
	case ply != m.present.ply:
		m.last = m.present
	case m.sampled:
		// Pondering has missed, and this is the clock that counts.
		m.samples = m.samples[:len(m.samples)-1]
	}
	m.present = turn{ply: ply, clock: clock}

	// A new time control adds an amount that the engine is not told.
	m.sampled = m.last.ply != 0 && ply == m.last.ply+2 && m.last.clock.MovesToGo != 1
	if m.sampled {
		expected := m.last.clock.Remaining - m.last.spent + m.last.clock.Increment
		m.samples = append(m.samples, min(max(expected-clock.Remaining, 0), maxOverhead))
		m.samples = m.samples[max(len(m.samples)-lagSamples, 0):]
	}
}

// newGame forgets the clocks but not the lag, which belongs to the link.
func (m *lagMeter) newGame() { *m = lagMeter{samples: m.samples} }

// overhead returns what to allow for each move: the usual lag and a quarter more. The worst sample is
// left out, so that one stall changes nothing.
func (m *lagMeter) overhead() time.Duration {
	if len(m.samples) < 3 {
		return 0
	}
	sum := -slices.Max(m.samples)
	for _, lag := range m.samples {
		sum += lag
	}
	return sum / time.Duration(len(m.samples)-1) * 5 / 4
}
