package chess

import (
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/framchess/fram/bitboard"
)

const (
	kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
	crowded  = "QQQQQQnk/Q4Qnn/Q5QQ/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - - 0 1"
)

// samples holds positions from random games of every kind, and from boards strewn with pieces.
var samples = sync.OnceValue(func() (all []Position) {
	rng := rand.New(rand.NewPCG(1, 2))
	walk := func(p Position, plies int) {
		for range plies {
			all = append(all, p)
			moves := p.LegalMoves()
			if len(moves) == 0 {
				return
			}
			p.Make(moves[rng.IntN(len(moves))])
		}
	}
	rounds := 12
	if testing.Short() {
		rounds = 1
	}
	for range rounds {
		double, _ := Start960(rng.IntN(960), rng.IntN(960))
		walk(Start(), 100)
		walk(double, 100)
		walk(MustParseFEN(kiwipete), 30)
		walk(MustParseFEN(crowded), 2)
		for range 60 {
			walk(strewn(rng), 4)
		}
	}
	return all
})

// strewn returns a position that is rich in castling, en passant and checks, and rarely reachable.
func strewn(rng *rand.Rand) Position {
	for {
		var board [64]Piece
		for range rng.IntN(24) {
			board[rng.IntN(64)] = NewPiece(Color(rng.IntN(2)), Pawn+PieceType(max(0, rng.IntN(8)-3)))
		}
		for c := range Color(2) {
			files := rng.Perm(8)
			if rng.IntN(3) == 0 {
				files = []int{0, 7, 4}
			} else if rng.IntN(3) == 0 {
				files[2] = rng.IntN(64)
			}
			for i, t := range []PieceType{Rook, Rook, King} {
				board[c.Relative(Square(files[i]))] = NewPiece(c, t)
			}
		}
		turn, file := Color(rng.IntN(2)), rng.IntN(8)
		board[turn.Relative(bitboard.SquareAt(file, 4))] = NewPiece(turn.Other(), Pawn)
		board[turn.Relative(bitboard.SquareAt(file^1, 4))] = NewPiece(turn, Pawn)
		if p, err := NewPosition(board, turn); err == nil {
			p.parseCastling("KQkq")
			_ = p.parseEnPassant(turn.Relative(bitboard.SquareAt(file, 5)).String()) // kept where it fits
			return p
		}
	}
}

func sorted(moves []Move) []Move { return slices.Sorted(slices.Values(moves)) }

func TestRulesMatchMailbox(t *testing.T) {
	var castles, passants, promotions int
	for _, p := range samples() {
		slow := mailboxOf(p)
		want := slow.successors()
		if got := sorted(p.LegalMoves()); !slices.Equal(got, slices.Sorted(maps.Keys(want))) || p.CountMoves() != len(want) {
			t.Fatalf("%v: listed %v and counted %d, want %v", p, got, p.CountMoves(), slices.Sorted(maps.Keys(want)))
		}
		if p.Checkers() != bitboard.Of(slow.attackers(p.Turn().Other(), slow.king(p.Turn()))...) {
			t.Fatalf("%v: checkers\n%v", p, p.Checkers())
		}
		for m, after := range want {
			if next, err := p.Play(m); err != nil || mailboxOf(next) != after {
				t.Fatalf("%v: %v gives %v, %v", p, m, next, err)
			}
			gain := after.balance(p.Turn()) - slow.balance(p.Turn())
			if p.IsNoisy(m) != (gain != 0) {
				t.Fatalf("%v: IsNoisy(%v) is wrong", p, m)
			}
			switch {
			case p.IsCastling(m):
				castles++
			case p.IsEnPassant(m):
				passants++
			case m.Promotion() != NoPieceType:
				promotions++
			}
			if !p.IsCastling(m) {
				gain -= after.recapture(after.turn, m.To())
			}
			if p.Exchange(m) != gain || !p.ExchangeAtLeast(m, gain) || p.ExchangeAtLeast(m, gain+1) {
				t.Fatalf("%v: Exchange(%v) = %d, want %d", p, m, p.Exchange(m), gain)
			}
		}
	}
	if min(castles, passants, promotions) < 5 {
		t.Errorf("the samples are too tame: %d castlings, %d en passant, %d promotions", castles, passants, promotions)
	}
}

func TestStagesSplitTheMoves(t *testing.T) {
	var a, b MoveList
	for _, p := range samples() {
		noisy, quiet := p.Generate(&a, Noisy), p.Generate(&b, Quiet)
		if !slices.Equal(sorted(slices.Concat(noisy, quiet)), slices.Sorted(p.Moves())) ||
			slices.ContainsFunc(quiet, p.IsNoisy) || slices.ContainsFunc(noisy, func(m Move) bool { return !p.IsNoisy(m) }) {
			t.Fatalf("%v: noisy %v, quiet %v", p, noisy, quiet)
		}
	}
}

func TestIsLegalOnEveryValue(t *testing.T) {
	for i := 0; i < len(samples()); i += 11 {
		p := samples()[i]
		var got []Move
		for m := range 1 << 16 {
			if p.IsLegal(Move(m)) {
				got = append(got, Move(m))
			}
		}
		if want := sorted(p.LegalMoves()); !slices.Equal(got, want) {
			t.Fatalf("%v: IsLegal accepts %v, want %v", p, got, want)
		}
	}
}

func TestMakeAndUnmake(t *testing.T) {
	for _, p := range samples() {
		moves := p.LegalMoves()
		if !p.InCheck() {
			moves = append(moves, NoMove)
		}
		for _, m := range moves {
			var copied Position
			p.MakeInto(&copied, m)
			q := p
			undo := q.Make(m)
			// Mirror builds its result from nothing, keys and pins included.
			if q != copied || q != q.Mirror().Mirror() || q.Key() == p.Key() {
				t.Fatalf("%v: after %v the state differs from one worked out afresh", p, m)
			}
			q.Unmake(undo)
			if q != p {
				t.Fatalf("%v: taking back %v gives %v", p, m, q)
			}
		}
	}
}

func TestMirror(t *testing.T) {
	for _, p := range samples() {
		q, moves := p.Mirror(), p.LegalMoves()
		for i, m := range moves {
			moves[i] = NewPromotion(m.From().FlipRank(), m.To().FlipRank(), m.Promotion())
		}
		if !slices.Equal(sorted(moves), sorted(q.LegalMoves())) || p.Pinned(White).FlipRanks() != q.Pinned(Black) {
			t.Fatalf("%v and its mirror image %v differ", p, q)
		}
		if passed, err := p.Pass(); err == nil && passed.Pinned(White) != p.Pinned(White) {
			t.Fatalf("%v: pins depend on the turn", p)
		}
	}
}

func checkFENRoundTrip(t *testing.T, p Position) {
	t.Helper()
	for _, fen := range []string{p.FEN(), p.ShredderFEN()} {
		q, err := ParseFEN(fen)
		q.skipped, q.chess960 = p.skipped, p.chess960 // FEN keeps neither in every case
		if err != nil || q != p {
			t.Fatalf("%s reads back as %v, %v", fen, q, err)
		}
	}
}

func TestNotationRoundTrips(t *testing.T) {
	for _, p := range samples() {
		checkFENRoundTrip(t, p)
		for m := range p.Moves() {
			for _, text := range []string{p.SAN(m), m.String()} {
				if got, err := p.ParseSAN(text); got != m {
					t.Fatalf("%v: ParseSAN(%s) = %v, %v, want %v", p, text, got, err, m)
				}
			}
			if got, err := p.ParseUCI(m.String()); got != m {
				t.Fatalf("%v: ParseUCI(%v) = %v, %v", p, m, got, err)
			}
		}
	}
}

func FuzzParseFEN(f *testing.F) {
	for _, fen := range []string{StartFEN, kiwipete, crowded, "1k6/8/8/3pP3/8/8/8/6KR w H d6", ""} {
		f.Add(fen)
	}
	f.Fuzz(func(t *testing.T, fen string) {
		p, _, err := ParseFENLenient(fen)
		if err != nil {
			return
		}
		checkFENRoundTrip(t, p)
		slow := mailboxOf(p)
		if got, want := sorted(p.LegalMoves()), slices.Sorted(maps.Keys(slow.successors())); !slices.Equal(got, want) {
			t.Fatalf("moves %v, want %v", got, want)
		}
	})
}

func fuzzMoves(f *testing.F, parse func(Position, string) (Move, error)) {
	for _, text := range []string{"e1g1", "e1h1", "a7a8q", "O-O-O", "Nxf7+!", "dxe6 e.p.", "Qf3-f6", "0000", ""} {
		f.Add(kiwipete, text)
		f.Add("", text)
	}
	f.Fuzz(func(t *testing.T, fen, text string) {
		p, _ := ParseFEN(fen) // the zero Position must be safe too
		if m, err := parse(p, text); err == nil && !slices.Contains(p.LegalMoves(), m) {
			t.Fatalf("accepted the illegal move %v", m)
		}
	})
}

func FuzzParseSAN(f *testing.F) { fuzzMoves(f, Position.ParseSAN) }
func FuzzParseUCI(f *testing.F) { fuzzMoves(f, Position.ParseUCI) }
