package polyglot

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/pgn"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func addGames(t *testing.T, b *Builder, text string) {
	t.Helper()
	for g, err := range pgn.NewReader(strings.NewReader(text)).All() {
		check(t, err)
		game, err := g.Replay()
		check(t, err)
		check(t, b.Add(g.Start, game.Moves(), g.Result))
	}
}

func written(t *testing.T, records []Record) *Book {
	t.Helper()
	var file bytes.Buffer
	check(t, Write(&file, records))
	b, err := New(bytes.NewReader(file.Bytes()), int64(file.Len()))
	check(t, err)
	return b
}

// outline gives each position's line and its moves' weights.
func outline(t *testing.T, b *Book, start chess.Position) string {
	t.Helper()
	var nodes []string
	for node, err := range b.Walk(start, 0) {
		check(t, err)
		text := start.FormatLine(node.Line) + ":"
		for _, e := range node.Entries {
			text += fmt.Sprintf(" %s=%d", node.Position.SAN(e.Move), e.Weight)
		}
		nodes = append(nodes, text)
	}
	return strings.Join(nodes, "; ")
}

func TestBuilder(t *testing.T) {
	const games = "1. e4 e5 2. Nf3 1-0\n\n1. e4 c5 2. Nf3 1/2-1/2\n\n1. d4 d5 0-1\n\n1. c4 -- 2. d4 *"
	for want, b := range map[string]*Builder{
		": e4=3 c4=1; 1. e4: c5=1; 1. e4 c5: Nf3=1": {},
		": e4=3 c4=1; 1. e4: c5=1":                  {MaxPlies: 2},
		": e4=3":                                    {MinGames: 2},
		": e4=3 c4=1":                               {Sides: []chess.Color{chess.White}},
		": e4=2 c4=1 d4=1; 1. e4: c5=1 e5=1; 1. d4: d5=1": {MaxPlies: 2, IgnoreResults: true},
	} {
		addGames(t, b, games)
		if got := outline(t, written(t, b.Records()), chess.Start()); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestRepetitionsCountOnceAndTranspositionsAddUp(t *testing.T) {
	var b Builder
	addGames(t, &b, "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Nc3 e6 *\n\n1. Nc3 Nf6 2. Nf3 e6 *")
	const want = ": Nc3=1 Nf3=1; 1. Nc3: Nf6=1; 1. Nf3: Nf6=1; 1. Nc3 Nf6: Nf3=1; 1. Nf3 Nf6: Nc3=1 Ng1=1; " +
		"1. Nc3 Nf6 2. Nf3: e6=2; 1. Nf3 Nf6 2. Ng1: Ng8=1"
	if got := outline(t, written(t, b.Records()), chess.Start()); got != want {
		t.Error(got)
	}
}

func TestIllegalGameAddsNothing(t *testing.T) {
	var b Builder
	e4 := chess.NewMove(chess.E2, chess.E4)
	if err := b.Add(chess.Start(), []chess.Move{e4, e4}, chess.Draw); !errors.Is(err, chess.ErrIllegalMove) {
		t.Error(err)
	}
	if err := Write(new(bytes.Buffer), b.Records()); !errors.Is(err, ErrEmpty) {
		t.Error(err)
	}
	for _, e := range []Entry{{Move: e4, Weight: 1 << 16}, {Move: e4, Weight: -1}, {}, {Move: chess.NewMove(chess.E2, chess.E5)}} {
		if r, err := NewRecord(chess.Start(), e); err == nil {
			t.Errorf("%v became %v", e, r)
		}
	}
}

func TestHeavyPositionsAreScaledAlone(t *testing.T) {
	b := Builder{tallies: map[choice]tally{
		{1, 1}: {1, 4_000_000_000}, {1, 2}: {1, 1_000_000_000}, {1, 3}: {1, 1}, {2, 1}: {1, 7},
	}}
	if got := fmt.Sprint(b.Records()); got != "[{1 1 65535 0} {1 2 16383 0} {1 3 1 0} {2 1 7 0}]" {
		t.Error(got)
	}
}

func TestInnerRookIsLeftOut(t *testing.T) {
	for rights, want := range map[string]int{"H": 1, "G": 0, "A": 1, "B": 0} {
		var b Builder
		p := chess.MustParseFEN("3k4/8/8/8/8/8/4P3/RR2K1RR w " + rights + " -")
		check(t, b.Add(p, []chess.Move{chess.NewMove(chess.E2, chess.E4)}, chess.Draw))
		if got := len(b.Records()); got != want {
			t.Errorf("%s: %d records", rights, got)
		}
	}
}

func TestCopyKeepsEveryRecord(t *testing.T) {
	// A header, a move of another variant, and moves of equal weight.
	want := []Record{{0, 0x4040, 1, 2}, {0, 0x7070, 9, 0}, {5, 0xf123, 3, 0}, {5, 9, 2, 1}, {5, 8, 2, 0}, {6, 1, 0, 0}, {7, 1, 0, 0}}
	shuffled := []Record{want[6], want[3], want[0], want[4], want[5], want[1], want[2]}
	var got []Record
	for r, err := range written(t, shuffled).All() {
		check(t, err)
		got = append(got, r)
	}
	if !slices.Equal(got, want) || shuffled[0] != want[6] || got[2].Move() != chess.NoMove {
		t.Error(got, shuffled)
	}
}

func TestAllFindsWhatOpeningMisses(t *testing.T) {
	records := make([]Record, 5000)
	for i := range records {
		records[i] = Record{Key: uint64(i + 10), Code: 1}
	}
	records[2].Key = 1
	var last error
	count := 0
	for _, last = range bookOf(t, records...).All() {
		count++
	}
	if !errors.Is(last, ErrCorrupt) || count != 3 {
		t.Errorf("after %d: %v", count, last)
	}
}
