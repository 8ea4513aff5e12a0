package summary

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/review/tactic"
)

// Cost is what the marked moves of one kind gave away.
type Cost struct {
	Name  string  `json:"name"`
	Moves int     `json:"moves"`
	Loss  float64 `json:"loss"` // winning chances, where 100 is a whole game
}

// Ranking is a list of costs, the highest first.
type Ranking []Cost

func (r *Ranking) add(name string, m *review.Move) {
	i := slices.IndexFunc(*r, func(c Cost) bool { return c.Name == name })
	if i < 0 {
		i = len(*r)
		*r = append(*r, Cost{Name: name})
	}
	c := &(*r)[i]
	c.Moves++
	c.Loss = math.Round(10*(c.Loss+m.Loss)) / 10
	slices.SortStableFunc(*r, func(a, b Cost) int { return cmp.Compare(b.Loss, a.Loss) })
}

// Costs ranks a player's marked moves in several ways. A move counts under each of its motifs.
type Costs struct {
	Motifs       Ranking `json:"motifs"`
	MissedMotifs Ranking `json:"missedMotifs"`
	Phases       Ranking `json:"phases"`
	Openings     Ranking `json:"openings"` // by family and colour, for moves of the opening phase
	Clock        Ranking `json:"clock"`
}

func newCosts() Costs {
	return Costs{Motifs: Ranking{}, MissedMotifs: Ranking{}, Phases: Ranking{}, Openings: Ranking{}, Clock: Ranking{}}
}

// add counts a marked move. Opening may be nil.
func (c *Costs) add(m *review.Move, opening *review.Opening) {
	for _, motif := range m.Motifs {
		c.Motifs.add(string(motif), m)
	}
	for _, motif := range m.MissedMotifs {
		c.MissedMotifs.add(string(motif), m)
	}
	phase := review.PhaseOf(&m.Position)
	c.Phases.add(string(phase), m)
	if opening != nil && phase == review.OpeningPhase {
		c.Openings.add(fmt.Sprintf("%s, as %s", opening.Family(), review.Capital(m.Position.Turn().String())), m)
	}
	if m.Clock != nil && m.Clock.Pace != "" {
		c.Clock.add(string(m.Clock.Pace), m)
	}
}

// Table is the top of a ranking, with names for people.
type Table struct {
	Title string
	Rows  []Cost
}

// Tables returns the rankings that hold anything.
func (c Costs) Tables() []Table {
	const top = 5
	var tables []Table
	add := func(title string, r Ranking, name func(string) string) {
		rows := slices.Clone(r[:min(len(r), top)])
		for i := range rows {
			rows[i].Name = review.Capital(name(rows[i].Name))
		}
		if len(rows) > 0 {
			tables = append(tables, Table{title, rows})
		}
	}
	motif := func(name string) string { return tactic.Motif(name).Name() }
	same := func(name string) string { return name }
	add("Tactics allowed", c.Motifs, motif)
	add("Tactics missed", c.MissedMotifs, motif)
	add("Phases", c.Phases, same)
	add("Openings", c.Openings, same)
	add("Clock", c.Clock, func(name string) string { return review.Pace(name).Name() })
	return tables
}
