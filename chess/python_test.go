package chess

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/framchess/fram/internal/sys/testenv"
)

var comparedPositions = flag.Int("positions", 1500, "how many positions to compare with python-chess, which is slow")

// randomGame is short, and likes to take moves back, so that positions repeat.
func randomGame(rng *rand.Rand) *Game {
	var p Position
	switch rng.IntN(4) {
	case 0:
		p = strewn(rng)
	case 1:
		p = sparse(rng)
	default:
		p, _ = Start960(rng.IntN(960), rng.IntN(960))
		for plies := rng.IntN(200); plies > 0 && p.CountMoves() > 0; plies-- {
			p.Make(p.LegalMoves()[rng.IntN(p.CountMoves())])
		}
	}
	if rng.IntN(4) == 0 && p.skipped == 0 {
		p.halfmove = uint16(90 + 50*rng.IntN(2) + rng.IntN(10))
	}
	g := NewGameFrom(p.AsChess960())
	plies, repeats := rng.IntN(3), rng.IntN(5) == 0
	if repeats {
		plies = rng.IntN(20)
	}
	for g.Len() < plies && g.Current().CountMoves() > 0 {
		moves := g.Position().LegalMoves()
		m := moves[rng.IntN(len(moves))]
		if repeats && g.Len() >= 2 {
			if back := NewMove(g.moves[g.Len()-2].To(), g.moves[g.Len()-2].From()); slices.Contains(moves, back) {
				m = back
			}
		}
		_ = g.Play(m)
	}
	return g
}

// sparse returns two kings and up to three other pieces, mostly minor.
func sparse(rng *rand.Rand) Position {
	for {
		var s Setup
		for range rng.IntN(4) {
			t := []PieceType{Pawn, Knight, Knight, Bishop, Bishop, Bishop, Rook, Queen}[rng.IntN(8)]
			s.Put(NewPiece(Color(rng.IntN(2)), t), Square(rng.IntN(64)))
		}
		s.Put(WhiteKing, Square(rng.IntN(64))).Put(BlackKing, Square(rng.IntN(64)))
		if p, err := s.Position(); err == nil {
			return p
		}
	}
}

// describe gives the line that testdata/describe.py prints for the same game.
func describe(g *Game) string {
	p := g.Position()
	var words []string
	for s := range NoSquare {
		words = append(words, fmt.Sprintf("%x", uint64(p.Attackers(White, s)|p.Attackers(Black, s))))
	}
	for s, piece := range p.All() {
		words = append(words, fmt.Sprintf("%x/%x/%t/%t", uint64(p.Attacks(s)), uint64(p.PinLine(s)),
			p.Pinned(piece.Color()).Has(s), p.IsAttacked(piece.Color().Other(), s)))
	}
	var moves []string
	for m := range p.Moves() {
		moves = append(moves, fmt.Sprintf("%v/%t/%t/%t", m, p.GivesCheck(m), p.IsCapture(m), p.IsZeroing(m)))
	}
	slices.Sort(moves)
	words = append(words, moves...)
	for c := range Color(2) {
		kingside, queenside := p.CastlingRights(c)
		words = append(words, fmt.Sprintf("%t/%t/%t", p.CanMate(c), kingside, queenside))
	}
	_, claim := g.DrawClaim()
	o := g.Outcome()
	return fmt.Sprintf("%s %v %d %t", strings.Join(words, " "), o.Result, o.Termination, claim)
}

func TestAgainstPythonChess(t *testing.T) {
	if testing.Short() {
		t.Skip("python-chess is slow")
	}
	rng := rand.New(rand.NewPCG(3, 4))
	var questions, ours []string
	seen := map[string]int{}
	for range *comparedPositions {
		g := randomGame(rng)
		questions = append(questions, g.PositionAt(0).ShredderFEN()+";"+strings.Trim(fmt.Sprint(g.moves), "[]"))
		ours = append(ours, describe(g))
		seen[g.OutcomeWithClaims().Termination.String()]++
	}
	python := exec.Command(testenv.Python(t), filepath.Join("testdata", "describe.py"))
	python.Stdin = strings.NewReader(strings.Join(questions, "\n"))
	out, err := python.Output()
	theirs := strings.Split(strings.TrimSpace(string(out)), "\n")
	if err != nil || len(theirs) != len(ours) {
		t.Fatalf("%d answers to %d questions: %v", len(theirs), len(ours), err)
	}
	for i := range ours {
		if ours[i] != strings.TrimSpace(theirs[i]) {
			t.Fatalf("%s\n  ours %s\ntheirs %s", questions[i], ours[i], theirs[i])
		}
	}
	t.Log(seen)
}
