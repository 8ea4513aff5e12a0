package chess

import (
	"encoding/json"
	"errors"
	"os/exec"
	"strings"
	"testing"

	"github.com/framchess/fram/internal/sys/testenv"
)

func TestBadFENs(t *testing.T) {
	const kings = "4k3/8/8/8/8/8/8/4K3 "
	for _, c := range []struct {
		fen  string
		kind error
		says string
	}{
		{"", ErrMalformedFEN, "fields"},
		{"8/8/8 w - -", ErrMalformedFEN, "8 ranks"},
		{"4k4/8/8/8/8/8/8/4K3 w - -", ErrMalformedFEN, "rank 8 has 9"},
		{"4k3/8/8/8/8/8/8/4K2x w - -", ErrMalformedFEN, "'x'"},
		{kings + "x - -", ErrMalformedFEN, "side to move"},
		{kings + "w KZ -", ErrMalformedFEN, "castling"},
		{kings + "w - e9", ErrMalformedFEN, "en passant"},
		{kings + "w - - -1 1", ErrMalformedFEN, "halfmove"},
		{kings + "w - - 0 99999999999999999999", ErrMalformedFEN, "fullmove"},
		{kings + "w - e6", ErrInvalidPosition, "en passant"},
		{kings + "w - h8", ErrInvalidPosition, "en passant"},
		{kings + "b - a1", ErrInvalidPosition, "en passant"},
		{kings + "w KQkq -", ErrInvalidPosition, "no rook"},
		{"7k/8/8/8/8/8/8/Q7 b - - 0 1", ErrInvalidPosition, "white has 0 kings"},
		{"P6k/8/8/8/8/8/8/K7 b - -", ErrInvalidPosition, "a8"},
		{"R6k/8/8/8/8/8/8/K7 w - -", ErrInvalidPosition, "black is in check"},
	} {
		if _, err := ParseFEN(c.fen); !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%q: got %v, want %v with %q", c.fen, err, c.kind, c.says)
		}
	}
}

func TestPastedFENs(t *testing.T) {
	for _, fen := range []string{
		strings.TrimSuffix(StartFEN, " 0 1"), "\ufeff" + StartFEN + "\r\n", `"` + StartFEN + `"`, "“" + StartFEN + "”",
		strings.ReplaceAll(StartFEN, " ", " \t\u00a0"), strings.Replace(StartFEN, "- 0 1", "– 0 0", 1),
	} {
		if p, err := ParseFEN(fen); p != Start() {
			t.Errorf("%q: got %v, %v", fen, p, err)
		}
	}
}

func TestLenientFENDropsRights(t *testing.T) {
	p, dropped, err := ParseFENLenient("4k3/8/8/8/8/8/4P3/4K3 w KQkq - 0 1")
	if err != nil || len(dropped) != 4 || p.CountMoves() != 6 {
		t.Errorf("got %v with %d moves, dropped %v, %v", p, p.CountMoves(), dropped, err)
	}
}

func TestSAN(t *testing.T) {
	const queens = "8/7k/8/8/Q7/8/7K/Q2Q4 w - -"
	for _, c := range []struct {
		fen, text, want string
		kind            error
	}{
		{kiwipete, "0-0", "O-O", nil},
		{kiwipete, "e1a1", "O-O-O", nil},
		{kiwipete, "Ne5xf7!?", "Nxf7", nil},
		{queens, "a1d4", "Qa1d4", nil},
		{queens, "a4d4", "Q4d4", nil},
		{queens, "d1d4", "Qdd4", nil},
		{queens, "Qad4", "", ErrAmbiguousMove},
		{"4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6 e.p.", "exd6", nil},
		{"8/5P1k/8/8/8/8/p7/4K3 w - -", "f8N", "f8=N+", nil},
		{"8/5P1k/8/8/8/8/p7/4K3 w - -", "f8", "", ErrIllegalMove},
		{"7k/8/6K1/8/8/8/8/R7 w - -", "Ra8", "Ra8#", nil},
		{"1k6/8/8/8/8/8/8/6KR w H - 0 1", "g1h1", "O-O", nil},
		{"6k1/8/8/8/8/8/8/4RRK1 w F - 0 1", "g1f1", "", ErrIllegalMove},
		{"1k6/8/8/8/8/8/8/1K2R3 w E - 0 1", "O-O", "O-O", nil},
		{"6k1/8/8/8/8/8/8/rR2K3 w B - 0 1", "O-O-O", "", ErrIllegalMove},
		{StartFEN, "e5", "", ErrIllegalMove},
		{StartFEN, "Xe4", "", ErrMalformedMove},
	} {
		p := MustParseFEN(c.fen)
		if m, err := p.ParseSAN(c.text); !errors.Is(err, c.kind) || err == nil && p.SAN(m) != c.want {
			t.Errorf("%s in %s: got %s, %v; want %s, %v", c.text, c.fen, p.SAN(m), err, c.want, c.kind)
		}
	}
}

func playAll(t *testing.T, fen, moves string) *Game {
	t.Helper()
	g := NewGameFrom(MustParseFEN(fen))
	for text := range strings.FieldsSeq(moves) {
		if err := g.PlayUCI(text); err != nil {
			t.Fatal(err)
		}
	}
	return g
}

func TestOutcomes(t *testing.T) {
	const dance, shuffle = "g1f3 g8f6 f3g1 f6g8 ", "e1e2 g8g7 e2e1 g7g8 "
	for _, c := range []struct {
		fen, moves      string
		forced, claimed Termination
	}{
		{StartFEN, "f2f3 e7e5 g2g4 d8h4", Checkmate, Checkmate},
		{"7k/5Q2/8/8/8/8/8/K7 b - -", "", Stalemate, Stalemate},
		{StartFEN, dance, NotTerminated, NotTerminated},
		{StartFEN, dance + dance, NotTerminated, ThreefoldRepetition},
		{StartFEN, strings.Repeat(dance, 4), FivefoldRepetition, FivefoldRepetition},
		{StartFEN, strings.Repeat(dance, 3000), SeventyFiveMoves, SeventyFiveMoves},
		// En passant sets the first position apart only when the pawn is not pinned.
		{"4r1k1/3p4/8/4P3/8/8/8/4K3 b - -", "d7d5 " + shuffle + shuffle, NotTerminated, ThreefoldRepetition},
		{"r5k1/3p4/8/4P3/8/8/8/4K3 b - -", "d7d5 " + shuffle + shuffle, NotTerminated, NotTerminated},
		{"7k/8/6K1/8/8/8/8/R7 w - - 98 80", "a1a2", NotTerminated, NotTerminated},
		{"7k/8/6K1/8/8/8/8/R7 w - - 99 80", "a1a2", NotTerminated, FiftyMoves},
		{"7k/8/6K1/8/8/8/8/R7 w - - 149 80", "a1a2", SeventyFiveMoves, SeventyFiveMoves},
		{"7k/8/6K1/8/8/8/8/R7 w - - 149 80", "a1a8", Checkmate, Checkmate},
		{"7k/8/8/8/8/8/8/KN6 w - -", "", InsufficientMaterial, InsufficientMaterial},
		{"6bk/8/8/8/8/8/8/KB6 w - -", "", InsufficientMaterial, InsufficientMaterial},
		{"5b1k/8/8/8/8/8/8/KB6 w - -", "", NotTerminated, NotTerminated},
		{"7k/8/8/8/8/8/8/KNN5 w - -", "", NotTerminated, NotTerminated},
	} {
		if g := playAll(t, c.fen, c.moves); g.Outcome().Termination != c.forced || g.OutcomeWithClaims().Termination != c.claimed {
			t.Errorf("%s after %.60s: got %v, and %v with claims", c.fen, c.moves, g.Outcome(), g.OutcomeWithClaims())
		}
	}
}

func TestGameHistory(t *testing.T) {
	g := playAll(t, StartFEN, "e2e4")
	clone := g.Clone()
	if err := g.PlayUCI("e2e4"); !errors.Is(err, ErrIllegalMove) || g.Len() != 1 {
		t.Errorf("an illegal move gave %v and %v", err, g)
	}
	if m, ok := g.Undo(); !ok || m.String() != "e2e4" || g.Position() != Start() {
		t.Errorf("Undo gave %v, %v", m, ok)
	}
	if err := clone.Pass(); err != nil || clone.String() != "1. e4 --" {
		t.Errorf("the clone is %v, %v", clone, err)
	}
}

func TestStart960(t *testing.T) {
	seen := map[uint64]bool{}
	for n := range 960 {
		p, _ := Start960(n, n)
		seen[p.Key()] = true
	}
	p, _ := Start960(0, 959)
	if _, err := Start960(960, 0); err == nil || len(seen) != 960 || p.ShredderFEN() != "rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFca - 0 1" {
		t.Errorf("got %v, %d different starts and %s", err, len(seen), p.ShredderFEN())
	}
}

func TestJSON(t *testing.T) {
	type record struct {
		Position Position
		Move     Move
		Square   Square
	}
	p := MustParseFEN(kiwipete).AsChess960()
	var got record
	want := record{p, NewPromotion(48, 56, Knight), 28}
	text, _ := json.Marshal(want)
	if err := json.Unmarshal(text, &got); err != nil || got != want {
		t.Errorf("%s reads back as %v, %v", text, got, err)
	}
}

func TestZeroPosition(t *testing.T) {
	var p Position
	_, passErr := p.Pass()
	if p.Validate() == nil || passErr == nil || p.CountMoves()+len(p.LegalMoves()) != 0 || p.Mirror() != p || p.Pinned(Black) != 0 {
		t.Error("the zero Position is playable")
	}
	if p.FEN() == "" || p.Diagram() == "" || !p.Outcome().Over() || p.FormatLine([]Move{796}) != "" {
		t.Error("the zero Position is described wrongly")
	}
	for m := range Move(1 << 13) {
		if _, err := p.Play(m); err == nil || p.SAN(m) == "" {
			t.Fatalf("played %v", m)
		}
	}
}

func TestHotPathsDoNotAllocate(t *testing.T) {
	p := MustParseFEN(kiwipete)
	if n := testing.AllocsPerRun(10, func() {
		var list MoveList
		var next Position
		for _, m := range p.Generate(&list, AllMoves) {
			p.MakeInto(&next, m)
			p.Unmake(p.Make(m))
			_ = next.CountMoves()
			_ = p.IsLegal(m)
			_ = p.Exchange(m)
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestLinksNoSearchOrNetwork(t *testing.T) {
	out, err := exec.Command(testenv.Program(t, "go"), "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	for path := range strings.FieldsSeq(string(out)) {
		name, ours := strings.CutPrefix(path, "github.com/framchess/fram/")
		rules := name == "chess" || name == "bitboard" || name == "internal/zobrist" || strings.HasPrefix(name, "attack")
		if ours && !rules || path == "net" {
			t.Errorf("chess links %s", path)
		}
	}
}
