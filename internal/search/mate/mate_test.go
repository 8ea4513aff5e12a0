package mate

import (
	"context"
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
)

var randomPositions = flag.Int("positions", 100, "how many random positions to check against an exhaustive search")

func newSolver(t *testing.T) *Solver {
	s, err := New(1)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

// lost and keys are the definition of a mate in n, written plainly.
func lost(p chess.Position, n int) bool {
	if n == 0 || p.CountMoves() == 0 {
		return p.IsCheckmate()
	}
	for m := range p.Moves() {
		next := p
		next.Make(m)
		if len(keys(next, n, 1)) == 0 {
			return false
		}
	}
	return true
}

func keys(p chess.Position, n, most int) (found []chess.Move) {
	for m := range p.Moves() {
		next := p
		next.Make(m)
		if lost(next, n-1) {
			found = append(found, m)
		}
		if len(found) == most {
			break
		}
	}
	slices.Sort(found)
	return found
}

// randomPosition gives White the more men, so that many have a mate.
func randomPosition(rng *rand.Rand) chess.Position {
	for {
		var board [64]chess.Piece
		squares := rng.Perm(64)
		board[squares[0]] = chess.WhiteKing
		board[squares[1]] = chess.BlackKing
		for i, s := range squares[2 : 5+rng.IntN(6)] {
			board[s] = chess.NewPiece(chess.Color(one(i%3 == 2)), chess.Pawn+chess.PieceType(rng.IntN(5)))
		}
		if p, err := chess.NewPosition(board, chess.White); err == nil {
			return p
		}
	}
}

func TestAgreesWithExhaustiveSearch(t *testing.T) {
	rng, shared := rand.New(rand.NewPCG(1, 7)), newSolver(t)
	var lengths [5]int
	for i := range *randomPositions {
		problem := Problem{Position: randomPosition(rng), Moves: 3 + one(i%25 == 24 && !testing.Short()), Threads: 1 + i%3}
		var want Result
		for n := 1; n <= problem.Moves && want.Mate == 0; n++ {
			want.Keys = keys(problem.Position, n, -1)
			want.Mate = n * one(len(want.Keys) > 0)
		}
		lengths[want.Mate]++
		for _, s := range []*Solver{shared, {}} {
			got := s.Solve(t.Context(), problem)
			slices.Sort(got.Keys)
			if !got.Complete || got.Mate != want.Mate || !slices.Equal(got.Keys, want.Keys) {
				t.Fatalf("%v: got %+v, want %+v", problem.Position, got, want)
			}
		}
		for _, key := range want.Keys {
			checkPlay(t, shared, problem, key, want.Mate)
		}
	}
	t.Logf("no mate, and mates in 1 to 4: %v", lengths)
	if slices.Contains(lengths[:4], 0) {
		t.Error("some length never came up")
	}
}

func checkPlay(t *testing.T, s *Solver, problem Problem, key chess.Move, mate int) {
	after, _ := problem.Position.Play(key)
	play, _ := s.Explain(t.Context(), problem, key, mate)
	main := s.MainLine(t.Context(), problem, key, mate)
	if len(main) != 2*mate-1 || len(play.Variations) != after.CountMoves() {
		t.Fatalf("%v: main line %v, variations %v", problem.Position, main, play.Variations)
	}
	for _, line := range append(play.Variations, main[1:]) {
		game := chess.NewGameFrom(after)
		for _, m := range line {
			if err := game.Play(m); err != nil {
				t.Fatal(err)
			}
		}
		if game.Outcome().Result != chess.WhiteWins || len(line) >= 2*mate {
			t.Fatalf("%v: %v does not mate in time", after, line)
		}
	}
	if got := s.Solve(t.Context(), Problem{Position: after, Moves: 4, Defending: true, Threads: 2}); mate > 1 && got.Mate != mate-1 {
		t.Fatalf("%v: mated in %d, want %d", after, got.Mate, mate-1)
	}
}

func TestSpecialMoves(t *testing.T) {
	for fen, want := range map[string]string{
		"6br/5Ppk/6pp/8/8/8/8/K7 w - -":         "f8=N#",
		"4rkr1/4p1p1/8/8/8/8/8/4K2R w K -":      "O-O#",
		"4rkr1/4p1p1/8/8/8/8/8/6KR w H -":       "O-O#",
		"8/8/7p/R4Ppk/7p/7K/8/1B6 w - g6":       "fxg6#",
		"kbK5/pp6/1P6/8/8/8/8/R7 w - -":         "Ra6",
		"8/8/7r/8/8/6p1/6PP/5kBK b - -":         "Rh3",
		"7k/8/6K1/8/8/8/8/R7 w - - 1000 100000": "Ra8#",
	} {
		p, _, err := chess.ParseFENLenient(fen)
		if err != nil {
			t.Fatal(err)
		}
		got := new(Solver).Solve(t.Context(), Problem{Position: p, Moves: 2})
		named := func(m chess.Move) bool { return p.SAN(m) == want }
		if !slices.ContainsFunc(got.Keys, named) {
			t.Errorf("%s: got %+v, want %q", fen, got, want)
		}
	}
}

func TestGameRules(t *testing.T) {
	s := newSolver(t)
	for _, c := range []struct {
		fen, moves string
		mate       int
	}{
		{"k7/8/2K5/8/8/8/8/7R w - - 97 90", "", 2},
		{"k7/8/2K5/8/8/8/8/7R w - - 98 90", "", 0},
		{"8/8/7r/8/8/6p1/6PP/5kBK b - - 0 1", "", 2},
		{"k7/8/2K5/8/8/8/8/7R w - - 0 1", "Kc7 Ka7 Kc6 Ka8 Kc7 Ka7 Kc6 Ka8", 2},
	} {
		game := chess.NewGameFrom(chess.MustParseFEN(c.fen))
		for m := range strings.FieldsSeq(c.moves) {
			if err := game.PlaySAN(m); err != nil {
				t.Fatal(err)
			}
		}
		got := s.Solve(t.Context(), Problem{Position: game.Position(), Game: game, Moves: 3})
		repeats := func(m chess.Move) bool { return m.String() == "c6c7" }
		if got.Mate != c.mate || c.moves != "" && slices.ContainsFunc(got.Keys, repeats) {
			t.Errorf("%s %s: got %+v", c.fen, c.moves, got)
		}
	}
}

func TestLimits(t *testing.T) {
	problem := Problem{Position: chess.Start(), Moves: 20, Threads: 2, MaxNodes: 50_000}
	got := newSolver(t).Solve(t.Context(), problem)
	if got.Complete || got.Mate != 0 || got.Cleared < 2 || got.Nodes > 60_000 {
		t.Errorf("at a limit of nodes: %+v", got)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	problem.MaxNodes = 0
	if got := newSolver(t).Solve(ctx, problem); got.Complete {
		t.Errorf("after the context has ended: %+v", got)
	}
}
