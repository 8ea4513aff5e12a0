package review

import (
	"regexp"
	"slices"
	"strings"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/pgn"
)

// Reviews of version 1 carry no marks, and are known by their wording.
var (
	unmarkedEval    = regexp.MustCompile(`^\[%eval [^\]]*\]$`)
	unmarkedVerdict = regexp.MustCompile(`(Inaccuracy|Mistake|Blunder): (?:allows|misses|loses|lets|gives|leaves|fails|turns|shrinks) [^\[]*?\. (\S+) was better\.`)
)

func removeUnmarkedReview(g *pgn.Game) {
	game, err := g.Replay()
	if err != nil {
		return
	}
	for i := range g.Moves {
		m := &g.Moves[i]
		if len(m.Comments) > 0 && unmarkedEval.MatchString(m.Comments[0]) {
			m.Comments = m.Comments[1:]
		}
		verdict := unmarkedVerdict.FindStringSubmatch(strings.Join(m.Comments, "["))
		if verdict == nil {
			continue
		}
		m.Comments = cutFirst(m.Comments, unmarkedVerdict)
		restoreGlyph(m, ownGlyphs[verdict[1]], 0)
		if better, err := game.PositionAt(i).ParseSAN(verdict[2]); err == nil {
			mates := strings.HasSuffix(verdict[2], "#")
			m.Variations = slices.DeleteFunc(m.Variations, func(line pgn.Line) bool { return isUnmarkedLine(line, better, mates) })
		}
	}
}

// isUnmarkedLine reports whether a line starts with the move that the verdict names, and has the one
// comment that the review gave it: a score, unless the move mates.
func isUnmarkedLine(line pgn.Line, better chess.Move, mates bool) bool {
	if len(line.Moves) == 0 || line.Moves[0].Move != better || !isBare(line) {
		return false
	}
	comments := line.Moves[0].Comments
	if mates {
		return len(comments) == 0
	}
	return len(comments) == 1 && unmarkedEval.MatchString(comments[0]) && (len(line.Moves) <= longestUnmarked || strings.Contains(comments[0], "#"))
}

// longestUnmarked is the most plies that version 1 showed, short of a mate.
const longestUnmarked = 12
