package selfplay

import (
	"fmt"
	"io"
	"time"

	"github.com/framchess/fram/internal/cli"
)

// usualPlies is about the length of a game after its opening.
const usualPlies = 125

// Meter shows the speed of play and the time left.
type Meter struct {
	*cli.Meter
	began            time.Time
	total, games     int64
	nodes, positions int64
	ended            int64 // positions of finished games
}

// NewMeter returns a meter for total games.
func NewMeter(out io.Writer, total int64) *Meter {
	return &Meter{Meter: cli.NewMeter(out, total, "playing", time.Minute), began: time.Now(), total: total}
}

// Add counts a report.
func (m *Meter) Add(r Report) {
	m.games += int64(len(r.Games))
	m.nodes += r.Nodes
	m.positions += r.Positions
	for _, g := range r.Games {
		m.ended += int64(len(g.Scores))
	}
	m.Set(m.games, func() string { return fmt.Sprintf("%d games, %s, ETA %v", m.games, m.speed(), m.timeLeft()) })
}

// Totals describes the play so far.
func (m *Meter) Totals() string {
	return fmt.Sprintf("%d games, %d positions, %s", m.games, m.ended, m.speed())
}

func (m *Meter) speed() string {
	seconds := max(time.Since(m.began).Seconds(), 1e-3)
	return fmt.Sprintf("%.0f positions/s, %.2fM nodes/s", float64(m.positions)/seconds, float64(m.nodes)/seconds/1e6)
}

// timeLeft counts positions, since a GPU has tens of thousands of games under way before one ends.
// The first to end are the shortest, so they are believed only as their share of all positions grows.
func (m *Meter) timeLeft() time.Duration {
	positions := float64(max(m.positions, 1))
	trust := min(float64(m.ended)/positions, 1)
	length := trust*float64(m.ended)/float64(max(m.games, 1)) + (1-trust)*usualPlies
	left := max(float64(m.total)*length/positions-1, 0) * time.Since(m.began).Seconds()
	return time.Duration(min(left, 1e9)) * time.Second
}
