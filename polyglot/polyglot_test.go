package polyglot

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
)

func encode(entries ...Record) (data []byte) {
	for _, e := range entries {
		data = binary.BigEndian.AppendUint64(data, e.Key)
		data = binary.BigEndian.AppendUint64(data, uint64(e.Code)<<48|uint64(e.Weight)<<32|uint64(e.Learn))
	}
	return data
}

func bookOf(t *testing.T, entries ...Record) *Book {
	t.Helper()
	data := encode(entries...)
	b, err := New(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func play(t *testing.T, p chess.Position, moves string) chess.Position {
	t.Helper()
	game := chess.NewGameFrom(p)
	for _, m := range strings.Fields(moves) {
		if err := game.PlayUCI(m); err != nil {
			t.Fatal(err)
		}
	}
	return game.Position()
}

func TestPublishedKeys(t *testing.T) {
	for moves, want := range map[string]uint64{
		"":                                   0x463b96181691fc9c,
		"e2e4":                               0x823c9b50fd114196,
		"e2e4 d7d5":                          0x0756b94461c50fb0,
		"e2e4 d7d5 e4e5":                     0x662fafb965db29d4,
		"e2e4 d7d5 e4e5 f7f5":                0x22a48b5a8e47ff78,
		"e2e4 d7d5 e4e5 f7f5 e1e2":           0x652a607ca3f242c1,
		"e2e4 d7d5 e4e5 f7f5 e1e2 e8f7":      0x00fdd303c946bdd9,
		"a2a4 b7b5 h2h4 b5b4 c2c4":           0x3c8123ea7b067637,
		"a2a4 b7b5 h2h4 b5b4 c2c4 b4c3 a1a3": 0x5c3f9b829b279560,
	} {
		p := play(t, chess.Start(), moves)
		if played, parsed := Key(p), Key(chess.MustParseFEN(p.FEN())); played != want || parsed != want {
			t.Errorf("%q: %016x, and %016x from its FEN; want %016x", moves, played, parsed, want)
		}
	}
}

func TestPinnedPawnStillCountsForEnPassant(t *testing.T) {
	const board = "4r1k1/8/8/3pP3/8/8/8/4K3 w - "
	want := Key(chess.MustParseFEN(board+"-")) ^ random[enPassantKeys+3]
	played := play(t, chess.MustParseFEN("4r1k1/3p4/8/4P3/8/8/8/4K3 b - - 0 1"), "d7d5")
	if Key(played) != want || Key(chess.MustParseFEN(board+"d6")) != want {
		t.Error("the key lacks the en passant file")
	}
}

func TestMoves(t *testing.T) {
	for _, c := range []struct {
		fen  string
		code uint16
		want string
	}{
		{"7k/8/8/8/8/8/8/4R1K1 w - - 0 1", 0x0100, "e1a1"},
		{"7k/8/8/8/8/8/8/R3K3 w Q - 0 1", 0x0100, "e1c1"},
		{"7k/8/8/8/8/8/8/R3K3 w - - 0 1", 0x0100, "0000"},
		{"1k6/8/8/8/8/8/8/6KR w H - 0 1", 0x0187, "g1h1"},
		{"8/5P1k/8/8/8/8/8/4K3 w - - 0 1", 0x1d7d, "f7f8n"},
		{"8/5P1k/8/8/8/8/8/4K3 w - - 0 1", 0x4d7d, "f7f8q"},
		{chess.StartFEN, 0, "0000"},
		{chess.StartFEN, 0x0324, "0000"},
	} {
		p := chess.MustParseFEN(c.fen)
		if got, err := bookOf(t, Record{Key(p), c.code, 1, 0}).Best(p); got.String() != c.want || err != nil {
			t.Errorf("%s, %#x: got %v, %v; want %s", c.fen, c.code, got, err, c.want)
		}
	}
	if key := Key(chess.MustParseFEN("7k/8/8/8/8/8/8/4R1K1 w - - 0 1")); key != 0x5982f06ace7ab3c5 {
		t.Errorf("key %016x", key)
	}
}

func TestWeights(t *testing.T) {
	p := chess.Start()
	key := Key(p)
	const (
		d4 = 0x02db
		e4 = 0x031c
		a3 = 0x0210
	)
	b := bookOf(t, Record{0, 0x7070, 0, 0}, Record{key, a3, 0, 0}, Record{key, d4, 1, 7}, Record{key, e4, 3, 0},
		Record{key, e4, 3, 0}, Record{key + 1, a3, 9, 0})
	if entries, err := b.Lookup(p); fmt.Sprint(entries, err) != "[{e2e4 3 0} {d2d4 1 7} {a2a3 0 0}] <nil>" {
		t.Error(entries, err)
	}
	counts, source := map[string]int{}, rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		m, _ := b.Pick(p, source)
		counts[m.String()]++
	}
	if len(counts) != 2 || counts["d2d4"] < 430 || counts["d2d4"] > 570 {
		t.Errorf("want d2d4 a quarter of the time: %v", counts)
	}
	b = bookOf(t, Record{key, a3, 0, 0})
	best, _ := b.Best(p)
	if picked, _ := b.Pick(p, nil); best != chess.NoMove || picked != chess.NoMove {
		t.Errorf("played %v and %v, which have no weight", best, picked)
	}
}

func TestBadFiles(t *testing.T) {
	good := encode(Record{Key: 1}, Record{Key: 2})
	path := filepath.Join(t.TempDir(), "my book.bin")
	write := func(data []byte) {
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := Open(path); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("missing: %v", err)
	}
	if _, err := Open(filepath.Dir(path)); !errors.Is(err, ErrCorrupt) {
		t.Errorf("folder: %v", err)
	}
	for name, data := range map[string][]byte{
		"empty": nil, "truncated": good[:20], "zeros": make([]byte, 64), "text": []byte("1. e4 e5 Nf3 Nc6"),
		"unsorted": encode(Record{Key: 2}, Record{Key: 1}),
	} {
		write(data)
		if _, err := Open(path); !errors.Is(err, ErrCorrupt) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: %v", name, err)
		}
	}
	write(good)
	b, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	write(nil)
	if _, err := b.Lookup(chess.Start()); !errors.Is(err, ErrCorrupt) {
		t.Errorf("truncated while open: %v", err)
	}
}
