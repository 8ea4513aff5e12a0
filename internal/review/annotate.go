package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/pgn"
)

var glyphs = map[string]pgn.NAG{
	"!": pgn.Good, "!!": pgn.Brilliant, "!?": pgn.Interesting,
	"?": pgn.Mistake, "??": pgn.Blunder, "?!": pgn.Dubious,
}

func isGlyph(n pgn.NAG) bool { return n >= pgn.Good && n <= pgn.Dubious }

func symbolOf(n pgn.NAG) string {
	for symbol, glyph := range glyphs {
		if glyph == n {
			return symbol
		}
	}
	return ""
}

// annotate adds to a copy of g, in place of any earlier review. Nothing that others wrote is lost.
func annotate(g *pgn.Game, r *Report) *pgn.Game {
	g = g.Clone()
	reviewed := removeReview(g)
	var keptEvals []int
	for i := range g.Moves {
		m, verdict := &g.Moves[i], &r.Moves[i]
		if m.Command("eval") == "" {
			m.Comments = append(evalComment(verdict.After), m.Comments...)
		} else {
			keptEvals = append(keptEvals, verdict.Ply)
		}
		if r.Opening != nil && r.Opening.Ply == verdict.Ply {
			addComment(m, fmt.Sprintf("%s: %s.", leavesTheory, r.Opening.Name), 0)
		}
		if verdict.Judgement != "" {
			addJudgement(m, verdict)
			addBetterLine(m, verdict)
		} else if verdict.Praise != "" && !slices.ContainsFunc(m.NAGs, isGlyph) {
			m.NAGs = slices.Insert(m.NAGs, 0, glyphs[verdict.Symbol()])
			addComment(m, fmt.Sprintf("%s: %s.", verdict.Praise.Name(), verdict.Merit), 0)
		}
	}
	markReviewed(g, keptEvals)
	addAccuracy(g, r, reviewed)
	if r.Opening != nil && g.Tags.Get("ECO") == "" && g.Tags.Get("Opening") == "" {
		g.Tags.Set("ECO", r.Opening.Code)
		g.Tags.Set("Opening", r.Opening.Name)
	}
	return g
}

// addAccuracy leaves another program's figures, and lists them so that the next review does too.
func addAccuracy(g *pgn.Game, r *Report, reviewed bool) {
	var kept []string
	for c, name := range [2]string{"WhiteAccuracy", "BlackAccuracy"} {
		if g.Tags.Get(name) != "" && (!reviewed || strings.Contains(g.Tags.Get(keptTagsTag), name)) {
			kept = append(kept, name)
		} else if side := r.Side(chess.Color(c)); side.Moves > 0 {
			g.Tags.Set(name, fmt.Sprintf("%.1f", side.Accuracy))
		}
	}
	if kept == nil {
		g.Tags.Delete(keptTagsTag)
	} else {
		g.Tags.Set(keptTagsTag, strings.Join(kept, " "))
	}
}

// addJudgement makes the glyph agree with the verdict. The comment keeps the one that the move had.
func addJudgement(m *pgn.Move, verdict *Move) {
	glyph, text := glyphs[verdict.Symbol()], verdict.comment()
	var displaced pgn.NAG
	if i := slices.IndexFunc(m.NAGs, isGlyph); i >= 0 {
		displaced, m.NAGs[i] = m.NAGs[i], glyph
	} else {
		m.NAGs = slices.Insert(m.NAGs, 0, glyph)
	}
	if displaced != 0 && displaced != glyph {
		text += fmt.Sprintf(" It was marked %s before.", symbolOf(displaced))
	}
	addComment(m, text, displaced)
}

// addBetterLine adds nothing if the game already has a line that starts with the better move.
func addBetterLine(m *pgn.Move, verdict *Move) {
	if slices.ContainsFunc(m.Variations, func(v pgn.Line) bool { return len(v.Moves) > 0 && v.Moves[0].Move == verdict.Best }) {
		return
	}
	line := pgn.NewLine(verdict.Better.Moves)
	if !strings.HasSuffix(verdict.Better.SAN[0], "#") {
		line.Moves[0].Comments = evalComment(verdict.Before)
	}
	line.Moves[0].Comments = append(line.Moves[0].Comments, lineMark(line))
	m.Variations = append(m.Variations, line)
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
	if len(m.Refutation.Moves) > 1 && !m.NamesBetter() {
		text += " (" + m.Refutation.Text + ")"
	}
	text += "."
	if !m.NamesBetter() {
		text += fmt.Sprintf(" %s was better.", m.Better.SAN[0])
	}
	if note := m.Clock.Note(); note != "" {
		text += " " + Capital(note) + "."
	}
	return text
}

// Capital returns text, which must start with an ASCII letter, as the start of a sentence.
func Capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
