package measure

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/review/tactic"
	"github.com/framchess/fram/pgn"
)

var themes = []tactic.Motif{tactic.Fork, tactic.Pin, tactic.Skewer, tactic.DiscoveredAttack, tactic.HangingPiece, tactic.BackRankMate}

// TestPuzzles reviews the losing move that starts each puzzle, with no sight of the solution.
func TestPuzzles(t *testing.T) {
	b := newBench(t)
	table := csv.NewReader(b.open("data/puzzles/lichess-sample.csv"))
	table.FieldsPerRecord = -1
	rows, err := table.ReadAll()
	b.check(err)

	var marked, avoidable, allNamed, allAgreed, taggedAgreed share
	named, agreed := make([]share, len(themes)), make([]share, len(themes))
	for i, row := range rows[1:] {
		if !b.part.Owns(uint64(i)) || marked.of == *puzzles {
			continue
		}
		id := row[0]
		fen := row[1]
		moves := strings.Fields(row[2])
		tags := strings.Fields(row[7])
		game := chess.NewGameFrom(chess.MustParseFEN(fen))
		b.check(game.PlayUCI(moves[0]))
		m := b.review(pgn.NewGame(game)).Moves[0]
		marked.add(m.Judgement != "")
		if !isHopeless(&m) {
			avoidable.add(m.Judgement != "")
		}
		if m.Judgement == "" && !isHopeless(&m) {
			t.Logf("unmarked %s: %s, %s, %v to %v, best %v, %v", id, fen, m.SAN, m.Before, m.After, m.Best, tags)
		}
		for j, theme := range themes {
			theirs, ours := slices.Contains(tags, string(theme)), slices.Contains(m.Motifs, theme)
			if theirs {
				named[j].add(ours)
				allNamed.add(ours)
			}
			if ours {
				agreed[j].add(theirs)
				allAgreed.add(theirs)
			}
			if ours && isTagged(tags) {
				taggedAgreed.add(theirs)
			}
			if theirs != ours {
				t.Logf("%s %s, ours %v: %v, %s %v; lichess plays %v", theme, id, ours, game.Position(), m.Refutation.Text, texts(m.Tactics), moves[1:])
			}
		}
	}
	b.report("losing moves marked", marked, 0, 100)
	b.report("of those where another move would have held out longer", avoidable, 97, 100)
	for j, theme := range themes {
		b.report(string(theme)+", lichess's tags that we name", named[j], 0, 100)
		b.report(string(theme)+", our tags that lichess has", agreed[j], 0, 100)
	}
	b.report("all six, lichess's tags that we name", allNamed, 80, 100)
	b.report("all six, our tags that lichess has", allAgreed, 80, 100)
	b.report("the same, in the puzzles that lichess has tagged", taggedAgreed, 80, 100)
}

// isTagged holds if lichess's tagger has seen a puzzle, for it gives each one a length.
func isTagged(tags []string) bool {
	lengths := []string{"oneMove", "short", "long", "veryLong"}
	return slices.ContainsFunc(tags, func(tag string) bool { return slices.Contains(lengths, tag) })
}

// isHopeless holds for a move that was forced, or after which mate comes no sooner than after any other.
func isHopeless(m *review.Move) bool {
	return m.Forced || m.Before.IsMate && m.After.IsMate && m.Before.Mate == m.After.Mate
}

func texts(tactics []tactic.Tactic) (all []string) {
	for _, t := range tactics {
		all = append(all, t.Text)
	}
	return all
}

// TestMarks compares the marks in whole games with lichess's.
func TestMarks(t *testing.T) {
	b := newBench(t)
	var blunders, theirs, ours, scoreOnly share
	for g := range b.analysedGames {
		for i, m := range b.review(g).Moves {
			nags, marked := g.Moves[i].NAGs, m.Judgement != ""
			if slices.Contains(nags, pgn.Blunder) {
				blunders.add(marked)
				if !marked {
					t.Logf("unmarked: %v, %s, %v to %v, best %v; lichess %s to %s", m.Position, m.SAN, m.Before, m.After, m.Best,
						g.Moves[max(0, i-1)].Command("eval"), g.Moves[i].Command("eval"))
				}
			}
			if len(nags) > 0 {
				theirs.add(marked)
			}
			if marked {
				ours.add(len(nags) > 0)
				scoreOnly.add(m.Cause == review.ByScore)
				t.Logf("%v | %s %s | %s | %s | %v to %v", m.Position, m.Label(), m.Reason, m.Refutation.Text, m.Better.Text, m.Before, m.After)
			}
			if m.Praise != "" {
				t.Logf("%v | %s %s", m.Position, m.Label(), m.Merit)
			}
		}
	}
	b.report("lichess's blunders that we mark", blunders, 95, 100)
	b.report("lichess's marks that we mark", theirs, 0, 100)
	b.report("our marks that lichess has", ours, 0, 100)
	b.report("reasons that only repeat the score", scoreOnly, 0, 20)
}
