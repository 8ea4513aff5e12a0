package review

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/pgn"
)

// reviewTag marks a game that already holds a review.
const reviewTag = "ReviewedBy"

var judgementNAGs = map[Judgement]pgn.NAG{Inaccuracy: pgn.Dubious, Mistake: pgn.Mistake, Blunder: pgn.Blunder}

// annotate adds to a copy of g. What the game's own annotator wrote stays, even a %eval or a glyph
// that the engine disagrees with; only an earlier review is replaced.
func annotate(g *pgn.Game, r *Report) *pgn.Game {
	g = g.Clone()
	reviewed := g.Tags.Get(reviewTag) == "Fram"
	for i := range g.Moves {
		m, verdict := &g.Moves[i], &r.Moves[i]
		if reviewed {
			removeReview(m)
		}
		if m.Command("eval") == "" {
			m.Comments = append(evalComment(verdict.After), m.Comments...)
		}
		if verdict.Judgement == "" {
			continue
		}
		if !slices.ContainsFunc(m.NAGs, func(n pgn.NAG) bool { return n >= pgn.Good && n <= pgn.Dubious }) {
			m.NAGs = append([]pgn.NAG{judgementNAGs[verdict.Judgement]}, m.NAGs...)
		}
		m.Comments = append(m.Comments, verdict.comment())
		better := pgn.NewLine(verdict.Better.Moves)
		if !strings.HasSuffix(verdict.Better.SAN[0], "#") {
			better.Moves[0].Comments = evalComment(verdict.Before)
		}
		m.Variations = append(m.Variations, better)
	}
	g.Tags.Set(reviewTag, "Fram")
	for c, name := range [2]string{"WhiteAccuracy", "BlackAccuracy"} {
		if side := r.Side(chess.Color(c)); side.Moves > 0 && (reviewed || g.Tags.Get(name) == "") {
			g.Tags.Set(name, fmt.Sprintf("%.1f", side.Accuracy))
		}
	}
	return g
}

func evalComment(e Eval) []string {
	if e.IsMate && e.Mate == 0 {
		return nil // "#0" would not say who has won
	}
	var m pgn.Move
	m.SetEval(pgn.Eval{Centipawns: e.Centipawns, Mate: e.Mate, IsMate: e.IsMate})
	return m.Comments
}

// comment quotes the refutation, which as a variation would only repeat the move. After a missed
// chance it would read as the line that was missed.
func (m *Move) comment() string {
	text := fmt.Sprintf("%s: %s", Capital(string(m.Judgement)), m.Reason)
	if len(m.Refutation.Moves) > 1 && !strings.HasPrefix(m.Reason, "misses ") {
		text += " (" + m.Refutation.Text + ")"
	}
	return fmt.Sprintf("%s. %s was better.", text, m.Better.SAN[0])
}

// Capital returns text, which must start with an ASCII letter, as the start of a sentence.
func Capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

var (
	anyCommand = regexp.MustCompile(`\[%[^\]]*\]`)
	ownEval    = regexp.MustCompile(`^\[%eval [^\]]*\]$`)
	ownVerdict = regexp.MustCompile(`^(Inaccuracy|Mistake|Blunder): .*\. \S+ was better\.$`)
)

func removeReview(m *pgn.Move) {
	if len(m.Comments) > 0 && ownEval.MatchString(m.Comments[0]) {
		m.Comments = m.Comments[1:]
	}
	i := slices.IndexFunc(m.Comments, ownVerdict.MatchString)
	if i < 0 {
		return
	}
	name, _, _ := strings.Cut(m.Comments[i], ":")
	m.Comments = slices.Delete(m.Comments, i, i+1)
	m.NAGs = slices.DeleteFunc(m.NAGs, func(n pgn.NAG) bool { return n == judgementNAGs[Judgement(strings.ToLower(name))] })
	if n := len(m.Variations) - 1; n >= 0 && isOwnLine(m.Variations[n]) {
		m.Variations = m.Variations[:n]
	}
}

// isOwnLine reports whether a variation is still as annotate left it.
func isOwnLine(line pgn.Line) bool {
	for i, m := range line.Moves {
		hasEval := len(m.Comments) == 1 && ownEval.MatchString(m.Comments[0])
		if len(m.NAGs)+len(m.Variations) > 0 || i > 0 && len(m.Comments) > 0 || i == 0 && !hasEval && len(line.Moves)+len(m.Comments) > 1 {
			return false
		}
	}
	return len(line.Comments)+len(line.Trailing) == 0
}

// Prose returns what people wrote in comments, without commands and a review's own words.
func Prose(comments []string) (prose []string) {
	for _, text := range comments {
		text = strings.TrimSpace(anyCommand.ReplaceAllString(text, ""))
		if text != "" && !ownVerdict.MatchString(text) {
			prose = append(prose, text)
		}
	}
	return prose
}
