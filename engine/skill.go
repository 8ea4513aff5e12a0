package engine

import (
	"math"
	"math/rand/v2"

	"github.com/framchess/fram/internal/search"
)

const fullSkill = 20

// ratings ties levels to Elo. docs/guis.md says how they were measured.
var ratings = [...]struct {
	level float64
	elo   int
}{{0, 500}, {5, 1370}, {7, 1830}, {16, 2220}}

// level is a playing strength from 0 to fullSkill. A weak one errs as people do: it looks only a little
// way ahead, so it falls for tactics, and it often prefers a move that is nearly as good to the best.
type level float64

func (s *settings) level() level {
	if !s.limitStrength {
		return level(s.skill)
	}
	i := 1
	for s.elo > ratings[i].elo {
		i++
	}
	low, high := ratings[i-1], ratings[i]
	return level(low.level + (high.level-low.level)*float64(s.elo-low.elo)/float64(high.elo-low.elo))
}

// handicap shortens a search, and makes it score enough moves to choose from.
func (l level) handicap(config *search.Config, limits *search.Limits) {
	config.Threads = 1
	config.Lines = max(config.Lines, 4+int(32*math.Pow(0.75, float64(l))))
	config.Tablebases = search.Tablebases{}
	limits.SoftNodes = uint64(40 * math.Pow(1.5, float64(l)))
}

// choose draws one of the lines, which come best first. A line's chance falls off exponentially with
// what it gives away, and faster at higher levels.
func (l level) choose(lines []Line) Line {
	const decided = 600 // beyond this many centipawns, differences matter much less
	worth := func(line Line) float64 {
		cp := float64(line.Score.Centipawns)
		near := min(max(cp, -decided), decided)
		return near + (cp-near)/8
	}
	carelessness := 110 * math.Pow(0.8, float64(l))
	choice, best := lines[0], math.Inf(-1)
	for _, line := range lines {
		// The highest score after Gumbel noise is a draw from the softmax.
		if noisy := worth(line) - carelessness*math.Log(rand.ExpFloat64()); noisy > best {
			choice, best = line, noisy
		}
	}
	return choice
}
