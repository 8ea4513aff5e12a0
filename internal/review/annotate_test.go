package review

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/framchess/fram/pgn"
)

const scholar = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0"

const blunderPly = 5 // 3... Nf6, from 0

func flat(g *pgn.Game) string { return strings.Join(strings.Fields(g.String()), " ") }

func wantAll(t *testing.T, g *pgn.Game, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Count(flat(g), part) != 1 {
			t.Errorf("%q is not once in %s", part, flat(g))
		}
	}
}

func TestAnnotationsStay(t *testing.T) {
	engines, g := newEngines(t, 1), parse(t, annotated)
	r, err := Game(t.Context(), engines, g, quick)
	if err != nil || !reflect.DeepEqual(g, parse(t, annotated)) {
		t.Fatal("the input was changed, or", err)
	}
	wantAll(t, r.Annotated, "{Before <b>play</b>} 1. e4 {[%eval 9.99] mine}", "e5 $1 {[%eval ", "(1... c5 {Sicilian})",
		"Nf6 $4 {[%eval #1]} {[%clk 0:01:00]} {Blunder: allows Qxf7#", "5. Qxf7# 1-0", "[WhiteAccuracy ", `[ECO "C2`)
	if again := mustReview(t, engines, r.Annotated.String(), quick); again.Annotated.String() != r.Annotated.String() {
		t.Errorf("a second review changes\n%v\ninto\n%v", r.Annotated, again.Annotated)
	}
	if r.Moves[5].Judgement != "" || r.Black.Moves != 3 || r.Moves[8].After.String() != "1-0" {
		t.Errorf("the null move counts, or the mate does not: %+v", r)
	}
}

// Removing a review must give back the game, even after a program has joined its comments.
func TestReviewComesOffWhole(t *testing.T) {
	const text = `1. e4 {[%eval 0.2]} e5 {[%eval 0.3]} 2. Qh5 Nc6 {[%eval -0.1]} 3. Bc4 Nf6 $6 $18 {Mistake: too slow. g6 was better.} 4. Qxf7# 1-0`
	reviewed := mustReview(t, newEngines(t, 1), text, quick).Annotated
	wantAll(t, reviewed, "Nf6 $4 $18", "It was marked ?! before.", `[ReviewKeptEvals "1-2 4-4"]`)
	for _, join := range []bool{false, true} {
		g := parse(t, reviewed.String())
		for i := range g.Moves {
			if m := &g.Moves[i]; join && len(m.Comments) > 0 {
				m.Comments = []string{strings.Join(m.Comments, " ")}
			}
		}
		removeReview(g)
		g.Tags = nil
		if want := parse(t, text); flat(g) != flat(want) {
			t.Errorf("got  %s\nwant %s", flat(g), flat(want))
		}
	}
}

func TestPlayersLinesSurviveAnotherReview(t *testing.T) {
	engines := newEngines(t, 1)
	first := mustReview(t, engines, scholar, quick)
	mine := func(comments ...string) pgn.Line {
		line := pgn.NewLine(parseLine(t, first.Moves[blunderPly].Position, "Nh6"))
		line.Moves[0].Comments = comments
		return line
	}
	for name, edit := range map[string]func(*pgn.Move){
		"a bare line after ours":  func(m *pgn.Move) { m.Variations = append(m.Variations, mine()) },
		"a line shaped like ours": func(m *pgn.Move) { m.Variations = append(m.Variations, mine("[%eval 0.50]")) },
		"a line before ours":      func(m *pgn.Move) { m.Variations = slices.Insert(m.Variations, 0, mine("why not")) },
		"a note in ours":          func(m *pgn.Move) { m.Variations[0].Moves[1].Comments = []string{"I feared this"} },
		"ours cut short":          func(m *pgn.Move) { m.Variations[0].Moves = m.Variations[0].Moves[:2] },
	} {
		g := first.Annotated.Clone()
		edit(&g.Moves[blunderPly])
		want := parse(t, g.String()).Moves[blunderPly].Variations
		got := parse(t, mustReview(t, engines, g.String(), quick).Annotated.String()).Moves[blunderPly].Variations
		missing := func(line pgn.Line) bool {
			return !slices.ContainsFunc(got, func(other pgn.Line) bool { return reflect.DeepEqual(line, other) })
		}
		if len(got) != len(want) || slices.ContainsFunc(want, missing) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestAnotherAnnotatorsLineIsNotDoubled(t *testing.T) {
	const text = "1. e4 e5 2. Nf3 Qh4 3. d3?! {Inaccuracy. Nxh4 was best.} (3. Nxh4 d5) *"
	r := mustReview(t, newEngines(t, 1), text, quick)
	m := r.Annotated.Moves[4]
	if r.White.Blunders != 1 || !slices.Equal(m.NAGs, []pgn.NAG{pgn.Blunder}) || len(m.Variations) != 1 {
		t.Error(flat(r.Annotated))
	}
	if prose := Prose(m.Comments); !slices.Equal(prose, []string{"Inaccuracy. Nxh4 was best."}) {
		t.Error(prose)
	}
}

func TestReviewOfVersion1IsReplaced(t *testing.T) {
	const text = `[ReviewedBy "Fram"] 1. e4 {[%eval 0.22]} e5 {[%eval 0.26]} 2. Qh5 {[%eval -0.20]} {Early} Nc6 {[%eval -0.31]}
3. Bc4 {[%eval -0.30]} Nf6 $4 {[%eval #1]} {Blunder: allows Qxf7#. Qe7 was better.}
(3... Qe7 {[%eval -0.30]} 4. Nf3 Nf6) (3... Nh6) (3... Qf6 {[%eval 0.10]} 4. Nf3) 4. Qxf7# 1-0`
	g := parse(t, text)
	removeReview(g)
	wantAll(t, g, "1. e4 e5 2. Qh5 {Early} 2... Nc6 3. Bc4 Nf6 (3... Nh6) (3... Qf6 {[%eval 0.10]} 4. Nf3) 4. Qxf7#")
	wantAll(t, mustReview(t, newEngines(t, 1), text, quick).Annotated, "Blunder: allows Qxf7#", "Nf6 $4 {", "(3... Nh6")
}

func TestNotesInsideOurCommentStay(t *testing.T) {
	const blunder = "Blunder: loses a pawn to Qxe5+ (3. Qxe5+ Be7 4. Qxg7). O-O was\nbetter. Played in 2 s, with 4:10 left. It was marked ?! before."
	for text, want := range map[string]string{
		blunder:                           "",
		blunder + " I was tired.":         "I was tired.",
		blunder + " Even Nf6 was better.": "Even Nf6 was better.",
		blunder + " [%cal Ge2e4] Look":    "[%cal Ge2e4] Look",

		"Mine. Mistake: misses Re8#. Oops":                     "Mine. Oops",
		"Leaves theory: French Defense: St. George Defense.":   "",
		"Leaves theory: English Opening, with .. d6. My idea.": "My idea.",
	} {
		if got := cutOwnWords(&pgn.Move{}, text+" [%fram 0]"); got != want {
			t.Errorf("%s leaves %q", text, got)
		}
	}
}

func TestOthersAccuracySurvivesAnotherReview(t *testing.T) {
	engines := newEngines(t, 1)
	first := mustReview(t, engines, `[WhiteAccuracy "12.34"] 1. e4 e5 *`, quick).Annotated
	wantAll(t, mustReview(t, engines, first.String(), quick).Annotated, `[WhiteAccuracy "12.34"]`, "[BlackAccuracy ")
}
