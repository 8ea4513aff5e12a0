package pgn

import (
	"bytes"
	"io"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

func rounds(n int) int {
	if testing.Short() {
		return n / 10
	}
	return n
}

func randomText(rng *rand.Rand, braces bool) string {
	words := []string{"a", "longer", "é", "%", "[%clk 0:01:00]", `[Event "x"]`, `"]`, `\`, "{", "(", ")", ";", "1-0", "1.", "$1", "*", "[", "\n\n"}
	if braces {
		words[len(words)-1] = "}"
	}
	var text string
	for range rng.IntN(20) {
		text += words[rng.IntN(len(words))] + " "[:rng.IntN(2)]
	}
	return tidyComment(text)
}

func randomComments(rng *rand.Rand) (comments []string) {
	for rng.IntN(6) == 0 {
		comments = append(comments, randomText(rng, rng.IntN(4) == 0))
	}
	return comments
}

func randomLine(rng *rand.Rand, p chess.Position, plies int) Line {
	line := Line{Comments: randomComments(rng)}
	for range plies {
		legal := p.LegalMoves()
		if len(legal) == 0 {
			break
		}
		m := Move{Move: legal[rng.IntN(len(legal))], Comments: randomComments(rng)}
		if rng.IntN(30) == 0 && !p.InCheck() {
			m.Move = chess.NoMove
		}
		for rng.IntN(10) == 0 {
			m.NAGs = append(m.NAGs, NAG(rng.IntN(256)))
		}
		for rng.IntN(12) == 0 {
			variation := randomLine(rng, p, rng.IntN(6))
			variation.Trailing = randomComments(rng)
			m.Variations = append(m.Variations, variation)
		}
		line.Moves = append(line.Moves, m)
		p.Make(m.Move)
	}
	return line
}

func randomGame(rng *rand.Rand) *Game {
	g := &Game{Start: chess.Start(), Result: chess.Result(rng.IntN(4))}
	if rng.IntN(3) == 0 {
		g.Start, _ = chess.Start960(rng.IntN(960), rng.IntN(960))
	}
	for range rng.IntN(2) * rng.IntN(20) {
		if legal := g.Start.LegalMoves(); len(legal) > 0 {
			g.Start.Make(legal[rng.IntN(len(legal))])
		}
	}
	g.Tags = Tags{{"Annotator", randomText(rng, true)}, {"White", randomText(rng, true)}}
	g.Line = randomLine(rng, g.Start, rng.IntN(150))
	return g
}

func TestRoundTrip(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var file bytes.Buffer
	var games []*Game
	for range rounds(500) {
		games = append(games, randomGame(rng))
		if err := Write(&file, games[len(games)-1]); err != nil {
			t.Fatal(err)
		}
	}
	all := readAll(&file, Everything)
	if len(all.games) != len(games) || all.errors != nil || all.warnings != nil {
		t.Fatalf("%d games of %d: %q %q", len(all.games), len(games), all.errors, all.warnings)
	}
	for i, want := range games {
		got := all.games[i]
		if !reflect.DeepEqual(got.Line, want.Line) || got.Start.FEN() != want.Start.FEN() || got.Result != want.Result ||
			got.Tags.Get("White") != want.Tags.Get("White") || got.String() != want.String() || !reflect.DeepEqual(got, got.Clone()) {
			t.Fatalf("wrote\n%v\nread\n%v", want, got)
		}
	}
}

// The fast path may decline a move, but must never differ from ParseSAN on one that it takes, nor
// lose track of the position.
func TestFastPathAgreesWithParseSAN(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	starts := []chess.Position{
		chess.Start(),
		chess.MustParseFEN("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"),
		chess.MustParseFEN("r3k2r/2n3q1/q1q2n2/8/8/2N2N1Q/Q1N3Q1/R3K2R b KQkq -"),
		chess.MustParseFEN("n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - -"),
		chess.MustParseFEN("1r1k2r1/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w HAgb -"),
	}
	var p chess.Position
	var b board
	taken := map[chess.Move]bool{}
	check := func(text string, got chess.Move) {
		if got == chess.NoMove {
			return
		}
		if want, err := p.ParseSAN(text); got != want {
			t.Fatalf("%v: %s is %v, want %v (%v)", p, text, got, want, err)
		}
		taken[got] = true
	}
	for range rounds(6000) {
		if p.CountMoves() == 0 || rng.IntN(40) == 0 {
			p = starts[rng.IntN(len(starts))]
			b.load(&p)
		}
		clear(taken)
		check("O-O", b.castle(6))
		check("O-O-O", b.castle(2))
		for to := range bitboard.NoSquare {
			file := string(rune('a' + rng.IntN(8)))
			for _, head := range []string{"", file + "x", "N", "Bx", "R", "Q", "K", "R" + file, "N" + file + "x", "x", file} {
				text := head + to.String()
				if san, size := parsePlainSAN(text + "        "); size > 0 {
					check(text, b.resolve(san))
				}
			}
		}
		m := p.LegalMoves()[rng.IntN(p.CountMoves())]
		p.Make(m)
		if taken[m] {
			b.make(m)
		} else {
			b.load(&p)
		}
		want := p.Setup()
		want.HalfmoveClock = 0
		if got := b.position(p.FullmoveNumber()); got.Setup() != want {
			t.Fatalf("after %v the board has %v, want %v", m, got, p)
		}
	}
}

func TestFastPathTakesPlainMoves(t *testing.T) {
	const moves = "e4 d5 2. exd5 Qxd5 3. Nc3 Qe5+ 4. Be2 {so} Bg4 5. Nf3 Nd7 6. O-O O-O-O 7. Re1 Ngf6"
	r := NewReader(strings.NewReader(moves + strings.Repeat(" ", plainMargin)))
	r.Mode = CheckOnly
	r.numbered = true
	r.in.more()
	c := newCursor(nil, new(chess.Start()))
	r.readPlain(&c)
	if strings.TrimSpace(r.in.text) != "" {
		t.Errorf("it stops at %q", r.in.text)
	}
}

// Whatever is read from damaged text can be written, and then reads back the same.
func checkDamaged(t *testing.T, text string) {
	strict := readAll(strings.NewReader(text), Everything)
	loose := readAll(strings.NewReader(text), Everything, lenient, keepDiagrams)
	for _, g := range append(strict.games, loose.games...) {
		if err := Write(io.Discard, g); err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		again := readAll(strings.NewReader(g.String()), Everything, keepDiagrams)
		if len(again.games) != 1 || again.games[0].String() != g.String() {
			t.Fatalf("%q: wrote\n%v\nread\n%v", text, g, again)
		}
	}
	for _, mode := range []Mode{MainLine, CheckOnly, TagsOnly} {
		readAll(strings.NewReader(text), mode)
	}
}

func TestDamagedText(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	pieces := strings.Split(`{|}|(|)|[|]|"|;|%|$|1.|*|1-0|--|♙|…|\|e.p.|N|S|Ф|'|[A b|`+"\n|\n\n|\x00|\xff|\u00a0|[Event \"x\"]", "|")
	for range rounds(500) {
		text := randomGame(rng).String() + "[Event \"next\"]\n1. e4 *"
		for range 1 + rng.IntN(3) {
			at := rng.IntN(len(text))
			text = text[:at] + pieces[rng.IntN(len(pieces))] + text[min(len(text), at+rng.IntN(4)):]
		}
		checkDamaged(t, text)
	}
}

func FuzzReader(f *testing.F) {
	f.Add("title\n[Event \"x\"]\n[FEN \"8/4P2k/8/8/8/8/8/K7 w - - 0 1\"]\n\n1. e8=Q! {a} (1. Ka2 --) Kg7 $1 ; b\n1-0\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. O-O *")
	f.Fuzz(checkDamaged)
}

func TestWriteRefusesBadGames(t *testing.T) {
	for _, g := range []*Game{
		{Tags: Tags{{"Two words", "x"}}},
		{Line: NewLine([]chess.Move{chess.NewMove(bitboard.E2, bitboard.E5)})},
	} {
		var out bytes.Buffer
		if err := Write(&out, g); err == nil || out.Len() > 0 {
			t.Errorf("%v, and wrote %q", err, &out)
		}
	}
}
