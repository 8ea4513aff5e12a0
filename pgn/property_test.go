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

// The fast path may decline a move, but must never differ from ParseSAN on one that it takes.
func TestFastPathAgreesWithParseSAN(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	taken, p := 0, chess.Start()
	for range rounds(3000) {
		legal := p.LegalMoves()
		if len(legal) == 0 || p.FullmoveNumber() > 70 {
			p = chess.Start()
			continue
		}
		for to := range bitboard.NoSquare {
			file := string(rune('a' + rng.IntN(8)))
			for _, head := range []string{"", file + "x", "N", "Bx", "R", "Q", "K", "R" + file, "N" + file + "x", "x", file} {
				var san plainSAN
				if text := head + to.String(); san.parse(text+"        ") > 0 {
					if got := san.resolve(&p); got != chess.NoMove {
						if want, err := p.ParseSAN(text); got != want {
							t.Fatalf("%v: %s is %v, want %v (%v)", p, text, got, want, err)
						}
						taken++
					}
				}
			}
		}
		p.Make(legal[rng.IntN(len(legal))])
	}
	if taken < 10*rounds(3000) {
		t.Errorf("the fast path took only %d moves", taken)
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
