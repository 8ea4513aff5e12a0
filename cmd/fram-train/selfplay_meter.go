package main

import (
	"fmt"
	"io"
	"time"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/learn/selfplay"
)

// playMeter shows the speed of play and the time left: in a bar on a terminal, else in a line a minute.
type playMeter struct {
	out              io.Writer
	bar              *cli.Meter
	began            time.Time
	total, games     int64
	nodes, positions int64
	ended            int64 // positions of finished games
}

func newPlayMeter(out io.Writer, total int64) *playMeter {
	return &playMeter{out: out, bar: cli.NewMeter(out, total, "playing", time.Minute), began: time.Now(), total: total}
}

func (m *playMeter) add(r selfplay.Report) {
	m.games, m.nodes, m.positions = m.games+int64(len(r.Games)), m.nodes+r.Nodes, m.positions+r.Positions
	for _, g := range r.Games {
		m.ended += int64(len(g.Scores))
	}
	m.bar.Set(m.games, func() string { return fmt.Sprintf("%d/%d games, %s, %s", m.games, m.total, m.speed(), m.timeLeft()) })
}

func (m *playMeter) speed() string {
	seconds := max(time.Since(m.began).Seconds(), 1e-3)
	return fmt.Sprintf("%.0f positions/s, %.2fM nodes/s", float64(m.positions)/seconds, float64(m.nodes)/seconds/1e6)
}

// timeLeft counts positions, since a GPU has tens of thousands of games under way before one ends.
// The first to end are the shortest, so they are believed only as their share of all positions grows.
func (m *playMeter) timeLeft() string {
	const usualLength = 125
	positions := float64(max(m.positions, 1))
	trust := float64(m.ended) / positions
	length := trust*float64(m.ended)/float64(max(m.games, 1)) + (1-trust)*usualLength
	left := max(float64(m.total)*length/positions-1, 0) * time.Since(m.began).Seconds()
	return fmt.Sprintf("ETA %v", time.Duration(min(left, 1e9))*time.Second)
}

func (m *playMeter) close() {
	m.bar.Close()
	fmt.Fprintf(m.out, "%d games, %d positions, %s\n", m.games, m.ended, m.speed())
}
