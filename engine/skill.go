package engine

import (
	"math"
	"math/rand/v2"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/search"
)

const fullSkill = 20

// habits say how a level plays. A weak level errs as people do: its moves look natural, but some are
// played at a glance, and the rest after a search that is now longer, now shorter.
type habits struct {
	elo    int     // docs/guis.md says how it was measured
	haste  float64 // the share of moves played at a glance
	nodes  float64 // the usual search
	whim   float64 // about how much it gives away for a move that it likes; a pawn is about 200
	neural bool    // judges by the network, whose play is too good for the lower levels
}

var levels = [fullSkill]habits{
	{elo: 500, haste: 1.00, nodes: 50, whim: 130},
	{elo: 700, haste: 0.89, nodes: 50, whim: 106},
	{elo: 850, haste: 0.74, nodes: 50, whim: 86},
	{elo: 1000, haste: 0.58, nodes: 60, whim: 71},
	{elo: 1200, haste: 0.42, nodes: 85, whim: 58},
	{elo: 1350, haste: 0.26, nodes: 150, whim: 45},
	{elo: 1500, haste: 0.14, nodes: 265, whim: 34},
	{elo: 1650, haste: 0.07, nodes: 420, whim: 28},
	{elo: 1800, haste: 0.04, nodes: 600, whim: 23},
	{elo: 1900, haste: 0.022, nodes: 840, whim: 20},
	{elo: 2050, haste: 0.012, nodes: 1150, whim: 18},
	{elo: 2150, haste: 0.005, nodes: 1600, whim: 15},
	{elo: 2250, nodes: 2350, whim: 12},
	{elo: 2350, nodes: 3500, whim: 9},
	{elo: 2450, nodes: 1400, whim: 8, neural: true},
	{elo: 2550, nodes: 2050, whim: 8, neural: true},
	{elo: 2650, nodes: 3050, whim: 8, neural: true},
	{elo: 2750, nodes: 4600, whim: 8, neural: true},
	{elo: 2850, nodes: 7000, whim: 8, neural: true},
	{elo: 2950, nodes: 10800, whim: 8, neural: true},
}

const (
	candidates   = 3     // the moves that a level chooses among
	openingMoves = 8     // for so long even a strong level chooses, so that its games differ
	moodSwing    = 0.5   // the spread of the logarithm of a search's length
	mopUpNodes   = 10000 // enough to mate with a rook
)

// LevelElo returns the rating of a Skill Level, on the scale of the option UCI_Elo. It reports false
// for full strength, whose rating depends on the time and the machine, and for what is no level.
func LevelElo(level int) (elo int, ok bool) {
	if level < 0 || level >= fullSkill {
		return 0, false
	}
	return levels[level].elo, true
}

// habits returns the level that the options ask for, or nil for full strength.
func (s *settings) habits() *habits {
	switch {
	case s.limitStrength:
		return habitsAt(s.elo)
	case s.skill < fullSkill:
		return new(levels[s.skill])
	}
	return nil
}

// habitsAt blends the two levels around a rating.
func habitsAt(elo int) *habits {
	i := 1
	for elo > levels[i].elo {
		i++
	}
	low, high := levels[i-1], levels[i]
	share := float64(elo-low.elo) / float64(high.elo-low.elo)
	if low.neural != high.neural { // their nodes are not of one kind
		if share < 0.5 {
			return &low
		}
		return &high
	}
	blend := func(a, b float64) float64 { return a + share*(b-a) }
	return &habits{
		elo:    elo,
		haste:  blend(low.haste, high.haste),
		nodes:  blend(low.nodes, high.nodes),
		whim:   blend(low.whim, high.whim),
		neural: low.neural,
	}
}

// isMopUp reports whether the mover has a rook or a queen against a king with at most a pawn. Every
// level has learnt that mate.
func isMopUp(p *chess.Position) bool {
	us, them := p.Turn(), p.Turn().Other()
	heavy := p.Pieces(us, chess.Rook) | p.Pieces(us, chess.Queen)
	pawns := p.Pieces(them, chess.Pawn).Count()
	return heavy != 0 && pawns <= 1 && p.Side(them).Count() == 1+pawns
}

// choices returns how many of the best moves the level considers.
func (h *habits) choices(p *chess.Position) int {
	if isMopUp(p) || h.neural && p.FullmoveNumber() > openingMoves {
		return 1
	}
	return candidates
}

// handicap shortens a search, and makes it score enough moves to choose from.
func (h *habits) handicap(p *chess.Position, config *search.Config, limits *search.Limits) {
	config.Threads = 1
	config.Lines = max(config.Lines, h.choices(p))
	config.Tablebases = search.Tablebases{}
	if !h.neural {
		config.Network = nil
	}
	limits.SoftNodes = uint64(h.nodes * math.Exp(moodSwing*rand.NormFloat64()))
	if isMopUp(p) {
		limits.SoftNodes = max(limits.SoftNodes, mopUpNodes)
	}
}

// choose returns the line to play, given those that the search found, best first. If allowed is not
// empty, the move is one of those.
func (h *habits) choose(game *chess.Game, allowed []chess.Move, lines []search.Line) search.Line {
	p := game.Position()
	if len(lines[0].Moves) == 0 || isMopUp(&p) {
		return lines[0]
	}
	if rand.Float64() < h.haste {
		return h.fancy(glance(game, allowed))
	}
	return h.fancy(lines[:min(len(lines), h.choices(&p))])
}

// fancy draws one of the lines. A line's chance falls off exponentially with what it gives away.
func (h *habits) fancy(lines []search.Line) search.Line {
	choice := lines[0]
	best := math.Inf(-1)
	for _, line := range lines {
		// The highest score after Gumbel noise is a draw from the softmax.
		liking := float64(line.Score)
		if line.Score < search.MinMate {
			liking -= h.whim * math.Log(rand.ExpFloat64())
		}
		if liking > best {
			choice = line
			best = liking
		}
	}
	return choice
}
