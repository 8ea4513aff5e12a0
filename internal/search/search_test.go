package search

import (
	"context"
	"fmt"
	"math/bits"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/search/hashtable"
)

var profiles = map[string]Technique{"Fram": Fram, "RedQueen": RedQueen, "Amundsen": Amundsen}

const middlegame = "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2PBPN2/PP1N1PPP/R2QK2R w KQ - 0 8"

func newSearcher(t testing.TB) *Searcher {
	s, err := New(2)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

func gameFrom(t testing.TB, fen, moves string) *chess.Game {
	game := chess.NewGameFrom(chess.MustParseFEN(fen))
	for _, m := range strings.Fields(moves) {
		if err := game.PlaySAN(m); err != nil {
			t.Fatal(err)
		}
	}
	return game
}

// afresh searches with nothing remembered, and checks that every line is legal.
func afresh(t testing.TB, s *Searcher, game *chess.Game, config Config, limits Limits) Report {
	t.Helper()
	s.Clear()
	report := s.Search(context.Background(), game, config, limits, nil)
	for _, line := range report.Lines {
		end := game.Clone()
		for _, m := range line.Moves {
			if err := end.Play(m); err != nil {
				t.Fatalf("%v: line %v: %v", game.Position(), line.Moves, err)
			}
		}
	}
	return report
}

// A technique that never fires leaves every search the same when it is switched off.
func TestEveryTechniqueFires(t *testing.T) {
	if testing.Short() {
		t.Skip("one thread only")
	}
	cases := []struct {
		fen   string
		depth int
	}{
		{middlegame, 7},
		{"6k1/1P3ppp/8/P1r5/4n3/1Q6/2p2PPP/R5K1 b - - 0 1", 8},
		{"r4rk1/ppp2ppp/2n5/2bqp1N1/7Q/2PB4/PP3PPP/R4RK1 b - - 0 1", 8},
		{"8/5pk1/6p1/3P4/1r5p/5R1P/5PP1/6K1 w - - 0 1", 12},
		{"k7/8/8/3K4/8/8/8/7R w - - 0 1", 8},
		{"r1b2rk1/pp1n1ppp/2n1p3/q2pP3/1b1P4/2NB1N2/PP1B1PPP/R2QK2R w KQ - 0 1", 10},
		{middlegame, 13},
	}
	s, everything := newSearcher(t), Technique(0)
	for name, profile := range profiles {
		everything |= profile
		silent := profile
		for _, c := range cases {
			if silent == 0 {
				break
			}
			outcome := func(techniques Technique) string {
				r := afresh(t, s, gameFrom(t, c.fen, ""), Config{Techniques: techniques}, Limits{Depth: c.depth, Nodes: 300_000})
				return fmt.Sprint(r.Nodes, r.Lines, r.HashPermille)
			}
			with := outcome(profile)
			for rest := silent; rest != 0; rest &= rest - 1 {
				if technique := rest & -rest; outcome(profile&^technique) != with {
					silent &^= technique
				}
			}
		}
		for ; silent != 0; silent &= silent - 1 {
			t.Errorf("%s: technique %d never fires", name, bits.TrailingZeros64(uint64(silent)))
		}
	}
	if everything != RefutationTable<<1-1 {
		t.Errorf("some technique is in no profile: %b", everything)
	}
}

func TestMatesAndDraws(t *testing.T) {
	s := newSearcher(t)
	for _, c := range []struct {
		name, fen, moves, best string
		score                  int
	}{
		{"mate in 2", "k7/8/2K5/8/8/8/8/7R w - - 0 1", "", "", Mate - 3},
		{"smothered mate", "5r1k/6pp/7N/3Q4/8/8/5PPP/6K1 w - - 0 1", "", "d5g8", Mate - 3},
		{"mated in 1", "k7/8/1K6/8/8/8/8/7R b - - 0 1", "", "a8b8", 2 - Mate},
		{"underpromotion", "6br/5Ppk/6pp/8/8/8/8/K7 w - - 0 1", "", "f7f8n", Mate - 1},
		{"mate beats the 50-move rule", "7k/8/6K1/8/8/8/8/R7 w - - 99 90", "", "a1a8", Mate - 1},
		{"the 50-move rule", "8/8/8/4k3/8/8/8/R3K3 w - - 98 90", "", "", 0},
		{"a third repetition", "6k1/8/8/8/8/8/1q6/7K w - - 0 1", "Kg1 Kg7 Kh1 Kg8 Kg1 Kg7 Kh1 Kg8", "h1g1", 0},
		{"stalemate", "k7/8/1Q6/8/8/8/8/7K b - - 0 1", "", "", 0},
		{"checkmate", "k6R/8/1K6/8/8/8/8/8 b - - 0 1", "", "", -Mate},
	} {
		for name, profile := range profiles {
			line := afresh(t, s, gameFrom(t, c.fen, c.moves), Config{Techniques: profile}, Limits{Depth: 9}).Lines[0]
			if line.Score != c.score || c.best != "" && line.Moves[0].String() != c.best {
				t.Errorf("%s, %s: got %v with %d, want %s with %d", name, c.name, line.Moves, line.Score, c.best, c.score)
			}
		}
	}
}

// Each winning move leaves the opponent with pieces and in zugzwang, which a null move passes by.
func TestNullMoveVerificationSeesZugzwang(t *testing.T) {
	s, missed := newSearcher(t), 0
	for _, c := range []struct{ fen, best string }{
		{"kbK5/pp6/1P6/8/8/8/8/R7 w - -", "a1a6"}, // Morphy's mate in two
		{"kbK5/pp6/1P6/5p1p/5p1p/5P1P/8/R7 w - -", "a1a6"},
		{"kbK5/pp6/1P6/7p/7P/8/8/R7 w - -", "a1a6"},
		{"1q1k4/2Rr4/8/2Q3K1/8/8/8/8 w - -", "g5h6"},
	} {
		// The depth that it takes varies with the evaluation, so the search goes on until it has the move.
		depthToSolve := func(techniques Technique, most int) int {
			for depth := 10; depth <= most; depth += 2 {
				r := afresh(t, s, gameFrom(t, c.fen, ""), Config{Techniques: techniques, Network: nnue.Default()}, Limits{Depth: depth})
				if r.Lines[0].Moves[0].String() == c.best {
					return depth
				}
			}
			return 0
		}
		depth := depthToSolve(Fram&^(MateProof|MateHunt), 26)
		if depth == 0 {
			t.Errorf("%s: missed %s", c.fen, c.best)
		}
		missed += one(depthToSolve(Fram&^(VerifiedNullMove|MateProof|MateHunt)|AdaptiveNullMove, depth) == 0)
	}
	if missed == 0 {
		t.Error("these positions do not need verification")
	}
}

func TestSearchAllocatesNothingPerNode(t *testing.T) {
	s, game := newSearcher(t), gameFrom(t, middlegame, "")
	for _, network := range []*nnue.Network{nil, nnue.Default()} {
		var nodes uint64
		allocations := testing.AllocsPerRun(1, func() {
			s.Clear()
			nodes = s.Search(context.Background(), game, Config{Techniques: Fram, Network: network}, Limits{Nodes: 50_000}, nil).Nodes
		})
		// A few for each iteration's report and each mate proof.
		if allocations > 200 || nodes < 50_000 || nodes > 50_100 {
			t.Errorf("%v allocations in %d nodes", allocations, nodes)
		}
	}
}

func TestLinesAreDistinctAndOrdered(t *testing.T) {
	lines := afresh(t, newSearcher(t), gameFrom(t, middlegame, ""), Config{Techniques: Fram, Lines: 5}, Limits{Depth: 7}).Lines
	seen := map[chess.Move]bool{}
	for i, line := range lines {
		seen[line.Moves[0]] = true
		if i > 0 && line.Score > lines[i-1].Score {
			t.Errorf("line %d outscores line %d", i+1, i)
		}
	}
	if len(seen) != 5 {
		t.Errorf("%d different moves", len(seen))
	}
}

func TestExtremePositions(t *testing.T) {
	s := newSearcher(t)
	for _, fen := range []string{
		"kBQQQQQQ/BR5Q/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - -",
		"qqqqkqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQKQQQ w - -",
		"8/8/4k3/8/8/4K3/8/7R w - - 65535 1",
		"4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - -",
	} {
		for _, profile := range profiles {
			config := Config{Techniques: profile, Network: nnue.Default()}
			if line := afresh(t, s, gameFrom(t, fen, ""), config, Limits{Nodes: 20_000}).Lines[0]; len(line.Moves) == 0 {
				t.Errorf("%s: no move", fen)
			}
		}
	}
}

func TestYoungBrothersShareOneTree(t *testing.T) {
	s := newSearcher(t)
	for _, threads := range []int{2, 5} {
		config := Config{Techniques: RedQueen, Threads: threads, YoungBrothers: true}
		afresh(t, s, gameFrom(t, middlegame, ""), config, Limits{Depth: 11})
		var rootNodes uint64
		for _, r := range s.workers[0].roots {
			rootNodes += r.nodes
		}
		if rootNodes == s.workers[0].nodes {
			t.Errorf("%d threads: the master searched every root move itself", threads)
		}
		helped, nested := uint64(0), false
		for _, w := range s.workers[1:] {
			helped += w.nodes
			for i := range w.splits {
				nested = nested || w.splits[i].master != nil
			}
		}
		if helped == 0 || !nested {
			t.Errorf("%d threads: helpers searched %d nodes; one tried to split: %v", threads, helped, nested)
		}
		config.Lines = 3
		lines := afresh(t, s, gameFrom(t, middlegame, ""), config, Limits{Depth: 8}).Lines
		if len(lines) != 3 || lines[2].Bound != hashtable.Exact {
			t.Errorf("%d threads: %+v", threads, lines)
		}
		config.Lines = 1
		line := afresh(t, s, gameFrom(t, "k7/8/8/3K4/8/8/8/7R w - - 0 1", ""), config, Limits{Depth: 11}).Lines[0]
		if line.Score != Mate-5 {
			t.Errorf("%d threads: %v scores %d, want a mate in 3", threads, line.Moves, line.Score)
		}
	}
}

// The node limit stands for well under 0.1 s a move.
func TestMatesABareKing(t *testing.T) {
	if testing.Short() {
		t.Skip("one thread only")
	}
	s := newSearcher(t)
	for _, pieces := range []string{"Q3K3", "R3K3", "2B1KB2", "1NB1K3"} {
		game := gameFrom(t, "8/8/8/3k4/8/8/8/"+pieces+" w - - 0 1", "")
		for !game.OutcomeWithClaims().Over() {
			report := s.Search(context.Background(), game, Config{Techniques: Fram, Network: nnue.Default()}, Limits{Nodes: 40_000}, nil)
			if err := game.Play(report.Lines[0].Moves[0]); err != nil {
				t.Fatal(err)
			}
		}
		if outcome := game.OutcomeWithClaims(); outcome.Result != chess.WhiteWins {
			t.Errorf("%s: %v after %v", pieces, outcome, game)
		}
	}
}

func TestLinesAreOrderedHoweverStopped(t *testing.T) {
	s := newSearcher(t)
	for nodes := uint64(1); nodes < 12_000; nodes += 1 + nodes/8 {
		lines := afresh(t, s, gameFrom(t, middlegame, ""), Config{Techniques: Fram, Lines: 5}, Limits{Nodes: nodes}).Lines
		seen := map[chess.Move]bool{}
		for i, line := range lines {
			if seen[line.Moves[0]] || i > 0 && line.Score > lines[i-1].Score {
				t.Errorf("%d nodes: line %d of %+v", nodes, i+1, lines)
			}
			seen[line.Moves[0]] = true
		}
		if nodes > 3000 && len(lines) != 5 {
			t.Errorf("%d nodes: %d lines", nodes, len(lines))
		}
	}
}

func TestQuietMatesAppearEarly(t *testing.T) {
	s := newSearcher(t)
	for fen, key := range map[string]string{"kbK5/pp6/1P6/8/8/8/8/R7 w - -": "a1a6", "8/8/7r/8/8/6p1/6PP/5kBK b - -": "h6h3"} {
		for _, count := range []int{1, 3} {
			lines := afresh(t, s, gameFrom(t, fen, ""), Config{Techniques: Fram, Network: nnue.Default(), Lines: count}, Limits{Depth: 4}).Lines
			if len(lines) != count || lines[0].Score != Mate-3 || lines[0].Moves[0].String() != key {
				t.Errorf("%s: %+v", fen, lines)
			}
		}
	}
}

func TestProvedMateIsSeenThrough(t *testing.T) {
	s, config := newSearcher(t), Config{Techniques: Fram}
	afresh(t, s, gameFrom(t, "kbK5/pp6/1P6/8/8/8/8/R7 w - -", ""), config, Limits{Depth: 4})
	if s.promised != 1 {
		t.Fatalf("a mate in 2 leaves %d moves", s.promised)
	}
	s.promised = 2
	report := s.Search(t.Context(), gameFrom(t, "8/8/7r/8/8/6p1/6PP/5kBK b - -", ""), config, Limits{Depth: 1}, nil)
	if report.Lines[0].Score != Mate-3 {
		t.Errorf("got %+v at depth 1", report.Lines)
	}
}
