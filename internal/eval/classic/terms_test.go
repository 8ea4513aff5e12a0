package classic

import (
	"reflect"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
)

func position(fen string) *chess.Position {
	if !strings.Contains(fen, " ") {
		fen += " w - -"
	}
	p := chess.MustParseFEN(fen)
	return &p
}

func whiteScore(p *chess.Position) int { return New().Evaluate(p) * (1 - 2*int(p.Turn())) }

func netOf(p *chess.Position, name string) int {
	terms, _ := Explain(p)
	for _, term := range terms {
		if term.Name == name {
			return term.Net
		}
	}
	panic("no term " + name)
}

// In each pair, the first position is the better one for White, and for the reason given.
var pairs = []struct{ term, reason, better, worse string }{
	{"Material", "a pawn more", "r3k3/ppp2ppp/8/8/8/8/PPP2PPP/R3K3", "r3k3/ppp2ppp/8/8/8/8/PP3PPP/R3K3"},
	{"Imbalance", "knights against a rook, with pawns", "3r2k1/pppp1ppp/8/8/8/2N2N2/PPPP1PPP/6K1", "3r2k1/6pp/8/8/8/2N2N2/6PP/6K1"},
	{"Piece squares", "a central knight", "r2q1rk1/ppp2ppp/5n2/8/3N4/8/PPP2PPP/R2Q1RK1", "r2q1rk1/ppp2ppp/5n2/8/8/8/PPP2PPP/NR1Q1RK1"},
	{"King tropism", "a knight near the king", "r2q1rk1/ppp2ppp/2n5/5N2/8/8/PPP2PPP/R2Q1RK1", "r2q1rk1/ppp2ppp/2n5/8/8/N7/PPP2PPP/R2Q1RK1"},
	{"Mobility", "a free bishop", "2b1k3/pp3ppp/8/8/8/1P2P3/P4PPP/2B1K3", "2b1k3/pp3ppp/8/8/8/8/1P1P1PPP/2B1K3"},
	{"Isolated pawns", "none", "3r2k1/pp3ppp/4p3/8/3P4/2P5/1P3PPP/3R2K1", "3r2k1/pp3ppp/4p3/8/3P4/8/PP3PPP/3R2K1"},
	{"Doubled pawns", "none", "3r2k1/ppp2ppp/8/8/8/2P5/PP3PPP/3R2K1", "3r2k1/ppp2ppp/8/8/8/1P6/PP3PPP/3R2K1"},
	{"Backward pawns", "none", "3r2k1/p4ppp/8/2p5/4P3/2PP4/5PPP/3R2K1", "3r2k1/p4ppp/8/2p5/2P1P3/3P4/5PPP/3R2K1"},
	{"Connected pawns", "a phalanx", "3r2k1/pp3ppp/8/2PP4/8/8/5PPP/3R2K1", "3r2k1/pp3ppp/8/3P4/8/2P5/5PPP/3R2K1"},
	{"Pawn formation", "no doubled, split pawns", "3r2k1/ppp2ppp/8/8/8/8/PPP2PPP/4R1K1", "3r2k1/ppp2ppp/8/8/8/2P2P2/P1P2P1P/4R1K1"},
	{"Passed pawns", "having one", "r5k1/p4ppp/8/3P4/8/8/5PPP/3R2K1", "r5k1/2p2ppp/8/3P4/8/8/5PPP/3R2K1"},
	{"Passed pawns", "further on", "r5k1/p4ppp/3P4/8/8/8/5PPP/3R2K1", "r5k1/p4ppp/8/8/8/3P4/5PPP/3R2K1"},
	{"Passed pawns", "a distant enemy king", "7k/6p1/8/1P6/8/n7/6P1/4B1K1", "8/1k4p1/8/1P6/8/n7/6P1/4B1K1"},
	{"Passed pawns", "outside the square", "8/5k1p/8/P7/8/8/7P/7K", "8/3k3p/8/P7/8/8/7P/7K"},
	{"Candidate passers", "a majority", "6k1/p4ppp/8/PP6/8/8/5PPP/6K1", "6k1/1p3ppp/8/1P6/8/1P6/5PPP/6K1"},
	{"Hidden passers", "b6 breaks through", "6k1/p5pp/P7/1P6/8/8/6PP/6K1", "6k1/p5pp/P7/8/8/1P6/6PP/6K1"},
	{"King shelter", "pawns in front", "r1bq1rk1/ppp2ppp/2n5/8/8/2N5/PPP2PPP/R1BQ1RK1", "r1bq1rk1/ppp2ppp/2n5/8/8/2N5/PPPPPP2/R1BQ1RK1"},
	{"Pawn storm", "pawns near the king", "r1bq1rk1/ppp2ppp/2n5/6PP/8/2N5/PPP2P2/1KBRQ2R", "r1bq1rk1/ppp2ppp/2n5/8/8/2N5/PPP2PPP/1KBRQ2R"},
	{"King activity", "near the pawns", "6k1/7p/1p4p1/pP1K4/P7/6P1/7P/8", "6k1/7p/1p4p1/pP6/P7/6P1/7P/7K"},
	{"Outposts", "no pawn can drive the knight off", "r2q1rk1/pp2bppp/3p4/2pNp3/4P3/3P4/PPP2PPP/R2Q1RK1", "r2q1rk1/ppp1bppp/3p4/3Np3/4P3/3P4/PPP2PPP/R2Q1RK1"},
	{"Minor pieces", "the long diagonal", "r2q1rk1/p1p1bppp/1p6/8/8/6P1/PPP2PBP/1R1Q1RK1", "r2q1rk1/p1p1bppp/1p6/8/8/6PB/PPP2P1P/1R1Q1RK1"},
	{"Bishop pair", "having it", "2b1kn2/ppp2ppp/8/8/8/8/PPP2PPP/2B1KB2", "2b1kn2/ppp2ppp/8/8/8/8/PPP2PPP/2B1KN2"},
	{"Bad bishops", "pawns on the other colour", "6k1/4n1pp/4p3/2ppPp2/3P1P2/2P5/4B1PP/6K1", "6k1/4n1pp/4p3/2ppPp2/3P1P2/2P5/3B2PP/6K1"},
	{"Rooks", "an open file", "r2q2k1/ppp2ppp/3p1n2/8/8/3P1N2/PPP2PPP/3QR1K1", "r2q2k1/ppp2ppp/3p1n2/8/8/3P1N2/PPP2PPP/1R1Q2K1"},
	{"Rooks", "a half-open file", "r2q2k1/pp3ppp/3ppn2/8/8/3P1N2/PPP2PPP/3QR1K1", "r2q2k1/pp3ppp/3ppn2/8/8/3P1N2/PPP2PPP/1R1Q2K1"},
	{"Rooks", "the seventh rank", "r5k1/pppR1ppp/8/8/8/7P/PPP2PP1/6K1", "r5k1/ppp2ppp/8/8/8/7P/PPPR1PP1/6K1"},
	{"Rooks", "behind a passed pawn", "3r2k1/5ppp/8/P7/8/7P/5PP1/R5K1", "3r2k1/5ppp/R7/P7/8/7P/5PP1/6K1"},
	{"Threats", "a pawn attacks a knight", "r2q1rk1/ppp2ppp/5n2/4P3/8/5N2/PPP1QPPP/R4RK1 b - -", "r2q1rk1/ppp2ppp/5n2/8/8/4PN2/PPP1QPPP/R4RK1 b - -"},
	{"Hanging pieces", "a loose knight", "6k1/pp3ppp/8/2n5/8/5N1P/PP3PP1/2R3K1", "6k1/p4ppp/1p6/2n5/8/5N1P/PP3PP1/2R3K1"},
	{"Pins", "to the queen", "r2q1rk1/ppp2ppp/5n2/6B1/8/8/PPP1QPPP/R4RK1", "r1q2rk1/ppp2ppp/5n2/6B1/8/8/PPP1QPPP/R4RK1"},
	{"Pins", "to the king", "r2qk2r/ppp2ppp/2n5/1B1P4/8/8/PPP2PPP/R2Q1RK1 b - -", "r2q1rk1/ppp2ppp/2n5/1B1P4/8/8/PPP2PPP/R2Q1RK1 b - -"},
	{"Square control", "the centre", "rnbqkbnr/pppppppp/8/8/3PP3/2N2N2/PPP2PPP/R1BQKB1R", "rnbqkbnr/pppppppp/8/8/8/N2PP2N/PPP2PPP/R1BQKB1R"},
	{"Tempo", "the move", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - -", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b - -"},
	{"King attack", "pieces bear on the king", "r1bq1rk1/pppn1ppp/4p3/6NQ/3P4/3B4/PPP2PPP/R4RK1", "r1bq1rk1/pppn1ppp/4p3/8/3P4/2N5/PPP1BPPP/R2Q1RK1"},
	{"Initiative", "pawns on both wings", "6k1/p3n1pp/8/8/8/8/P3NPPP/6K1", "6k1/3n1ppp/8/8/8/8/3NPPPP/6K1"},
	{"Material", "trading pieces when ahead", "6k1/pp3ppp/2n5/8/8/2N5/PPP2PPP/6K1", "r2q1rk1/pp3ppp/2n5/8/8/2N5/PPP2PPP/R2Q1RK1"},
	{"Material", "keeping pawns when ahead", "3r2k1/pp3pp1/8/8/8/8/PP3PPP/4R1K1", "3r2k1/8/8/8/8/8/6P1/4R1K1"},
	{"Material", "bishops of one colour", "6k1/p3bppp/8/8/8/4B3/PP3PPP/6K1", "6k1/p2b1ppp/8/8/8/4B3/PP3PPP/6K1"},
	{"No way to win", "the right bishop", "7k/8/7P/7P/8/4B3/6K1/8", "7k/8/7P/7P/8/3B4/6K1/8"},
	{"Bare king", "the bishop's corner", "k7/8/1K6/8/8/8/8/1BN5", "7k/8/6K1/8/8/8/8/1BN5"},
}

func TestEachTermMovesTheScore(t *testing.T) {
	covered := map[string]bool{}
	for _, pair := range pairs {
		covered[pair.term] = true
		better, worse := position(pair.better), position(pair.worse)
		if high, low := netOf(better, pair.term), netOf(worse, pair.term); high <= low {
			t.Errorf("%s, %s: the term is %d with it and %d without", pair.term, pair.reason, high, low)
		}
		if high, low := whiteScore(better), whiteScore(worse); high <= low {
			t.Errorf("%s, %s: the score is %d with it and %d without", pair.term, pair.reason, high, low)
		}
	}
	terms, _ := Explain(position(chess.StartFEN))
	for _, term := range terms {
		if !covered[term.Name] {
			t.Errorf("no pair of positions shows %q", term.Name)
		}
	}
}

// These hold whatever the weights are.
func TestPatternsAreFound(t *testing.T) {
	for _, c := range []struct {
		field, fen string
		want       int
	}{
		{"Isolated", "4k3/8/8/8/3P4/8/P4PP1/4K3", 2},
		{"Doubled", "4k3/8/8/2P5/2P5/2P5/5P2/4K3", 2},
		{"Backward", "4k3/8/8/4p3/2P5/3P4/8/4K3", 1},
		{"Backward", "4k3/8/8/4p3/8/2PP4/8/4K3", 0},
		{"Passed", "4k3/6p1/8/1P5P/1P6/8/8/4K3", 1},
		{"Candidate", "4k3/p7/8/1P6/P7/8/8/4K3", 1},
		{"Candidate", "4k3/p1p5/8/1P6/P7/8/8/4K3", 0},
		{"Hidden", "4k3/p7/P7/1P6/8/8/8/4K3", 1},
		{"Hidden", "4k3/p7/Pp6/1P6/8/8/8/4K3", 0},
		{"Unstoppable", "8/4k2p/8/P7/8/8/8/7K w - -", 1},
		{"Unstoppable", "8/4k2p/8/P7/8/8/8/7K b - -", 0},
		{"Outpost", "4k3/1p3p2/3p4/3N4/8/8/8/4K3", 1},
		{"Outpost", "4k3/2p5/3p4/3N4/8/8/8/4K3", 0},
		{"RookBehindPasser", "4k3/7p/P7/8/8/8/8/R3K3", 1},
		{"RookBehindPasser", "4k3/7p/P7/8/N7/8/8/R3K3", 0},
		{"DangerSafeCheck", "6k1/5ppp/8/8/8/8/8/3R2K1", 1},
		{"DangerSafeCheck", "r5k1/5ppp/8/8/8/8/8/3R2K1", 0},
		{"Hanging", "6k1/6p1/8/2n5/8/8/8/2R3K1", 1},
		{"Pin", "4k3/8/2n5/1B6/8/8/8/4K3", 1},
	} {
		table := reflect.ValueOf(&w).Elem().FieldByName(c.field)
		start := w.Index((*Pair)(table.Addr().UnsafePointer()))
		var trace Trace
		trace.Fill(position(c.fen))
		got := 0
		for _, u := range trace.Uses {
			if u.Side == chess.White && u.Weight >= start && u.Weight < start+int(table.Type().Size())/8 {
				got += u.Count
			}
		}
		if got != c.want {
			t.Errorf("%s: White earns %s %d times, want %d", c.fen, c.field, got, c.want)
		}
	}
}

func TestDrawnEndings(t *testing.T) {
	for fen, limit := range map[string]int{
		"7k/8/8/7P/8/8/4B3/6K1":    0, // the wrong bishop
		"k7/8/8/P7/8/8/P7/1K6":     0,
		"4k3/7p/8/8/8/8/8/2B1K3":   0,
		"4k3/4n3/8/8/8/8/8/1NN1K3": 0,
		"8/3b4/4k3/8/8/4K3/8/R7":   200,
		"7r/8/4k3/8/8/3BK3/8/R7":   200,
	} {
		if got := whiteScore(position(fen)); got > limit {
			t.Errorf("%s scores %d, want at most %d", fen, got, limit)
		}
	}
	if got := whiteScore(position("7k/8/8/7P/8/8/3B4/6K1")); got < 400 {
		t.Errorf("the right bishop scores only %d", got)
	}
}
