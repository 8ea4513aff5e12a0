package polyglot

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/sys/testenv"
	"github.com/framchess/fram/pgn"
)

var positions = flag.Int("positions", 1500, "how many random positions to compare with python-chess")

// randomPositions come from random games, a quarter of them Chess960, and have different keys.
func randomPositions(random *rand.Rand, count int) (list []chess.Position) {
	seen := map[uint64]bool{}
	for len(list) < count {
		p := chess.Start()
		if random.IntN(4) == 0 {
			p, _ = chess.Start960(random.IntN(960), random.IntN(960))
		}
		for ply := 0; ply < 150 && p.CountMoves() > 0; ply++ {
			if !seen[Key(p)] {
				seen[Key(p)] = true
				list = append(list, p)
			}
			moves := p.LegalMoves()
			m := moves[random.IntN(len(moves))]
			if kind := p.PieceAt(m.From()).Type(); kind == chess.King || kind == chess.Rook {
				m = moves[random.IntN(len(moves))] // keep castling rights for longer
			}
			p.Make(m)
		}
	}
	return list[:count]
}

// pythonReads prints each position's key and entries.
const pythonReads = `
import sys, chess, chess.polyglot
book = chess.polyglot.open_reader(sys.argv[1])
for line in sys.stdin:
    is960, fen = line.split(" ", 1)
    board = chess.Board(fen, chess960=is960 == "true")
    entries = sorted(book.find_all(board, minimum_weight=0), key=lambda e: -e.weight)
    print(chess.polyglot.zobrist_hash(board), "[%s]" % " ".join("{%s %d %d}" % (e.move, e.weight, e.learn) for e in entries))
`

func TestPythonChessReadsWhatWeWrite(t *testing.T) {
	if testing.Short() {
		t.Skip("starts Python")
	}
	random := rand.New(rand.NewPCG(5, 6))
	list := randomPositions(random, *positions)
	var records []Record
	var fens strings.Builder
	var want []string
	kinds := map[string]int{}
	for _, p := range list {
		entries := randomEntries(random, p, kinds)
		for _, e := range entries {
			r, err := NewRecord(p, e)
			check(t, err)
			records = append(records, r)
		}
		fmt.Fprintln(&fens, p.IsChess960(), pythonFEN(p))
		want = append(want, fmt.Sprint(Key(p), " ", entries))
	}
	path := save(t, records)
	python := exec.Command(testenv.Python(t), "-c", pythonReads, path)
	python.Stdin = strings.NewReader(fens.String())
	python.Stderr = os.Stderr
	out, err := python.Output()
	check(t, err)
	theirs := strings.Split(string(out), "\n")

	book := written(t, records)
	for i, p := range list {
		entries, err := book.Lookup(p)
		check(t, err)
		if ours := fmt.Sprint(Key(p), " ", entries); ours != want[i] || theirs[i] != want[i] {
			t.Fatalf("%v:\nwrote %s\n read %s\npython-chess read %s", p, want[i], ours, theirs[i])
		}
	}
	t.Logf("%d positions, %d entries, %v", len(list), len(records), kinds)
	if len(kinds) != 3 {
		t.Errorf("only these special moves came up: %v", kinds)
	}
}

func TestPythonChessAgreesOnPublishedBooks(t *testing.T) {
	if testing.Short() {
		t.Skip("starts Python")
	}
	for name, least := range map[string]int{"performance.bin": 700, "lasker-trap.bin": 1} {
		path := testenv.Shared(t, "data/polyglot/"+name)
		b, err := Open(path)
		if err != nil {
			t.Fatal(err)
		}
		defer b.Close()
		var fens, got strings.Builder
		source, hits := rand.New(rand.NewPCG(3, 4)), 0
		for p, i := play(t, chess.Start(), "d2d4"), 0; i < 1000; i++ {
			entries, err := b.Lookup(p)
			if err != nil {
				t.Fatal(err)
			}
			fmt.Fprintln(&fens, false, pythonFEN(p))
			fmt.Fprintln(&got, Key(p), entries)
			if len(entries) == 0 {
				p = chess.Start()
				continue
			}
			hits++
			p.Make(entries[source.IntN(len(entries))].Move)
		}
		python := exec.Command(testenv.Python(t), "-c", pythonReads, path)
		python.Stdin = strings.NewReader(fens.String())
		if want, err := python.Output(); err != nil || got.String() != string(want) || hits < least {
			t.Errorf("%s: %d positions in the book, error %v, same answers: %v", name, hits, err, got.String() == string(want))
		}
	}
}

// pythonFEN names the skipped square even if the capture there is illegal, as the key counts it.
func pythonFEN(p chess.Position) string {
	fields := strings.Fields(p.ShredderFEN())
	if s, jumped := p.SkippedSquare(); jumped {
		fields[3] = s.String()
	}
	return strings.Join(fields, " ")
}

// randomEntries takes every special move and some others, the heaviest first.
func randomEntries(random *rand.Rand, p chess.Position, kinds map[string]int) (entries []Entry) {
	weight := 1<<16 - 1
	for m := range p.Moves() {
		switch {
		case p.IsCastling(m):
			kinds["castling"]++
		case p.IsEnPassant(m):
			kinds["en passant"]++
		case m.Promotion() != chess.NoPieceType:
			kinds["promotion"]++
		case random.IntN(15) != 0:
			continue
		}
		entries = append(entries, Entry{m, weight, random.Uint32()})
		weight = random.IntN(weight + 1)
	}
	return entries
}

func save(t *testing.T, records []Record) string {
	var file bytes.Buffer
	check(t, Write(&file, records))
	path := filepath.Join(t.TempDir(), "ours.bin")
	check(t, os.WriteFile(path, file.Bytes(), 0o600))
	return path
}

func TestDebiansPolyglot(t *testing.T) {
	const games = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O Nf6 5. d3 O-O 1/2-1/2\n" +
		"1. e4 e6 2. e5 d5 3. exd6 Nf6 4. dxc7 Be7 5. cxb8=N O-O 1/2-1/2\n" +
		"1. d4 d5 2. Nc3 Nc6 3. Bf4 Bf5 4. Qd2 Qd7 5. O-O-O O-O-O 1/2-1/2\n" +
		"1. e4 e5 2. Nf3 Nf6 1-0\n1. e4 e6 2. d4 0-1\n"
	var text strings.Builder
	for line := range strings.Lines(games) {
		g, err := pgn.Parse(line)
		check(t, err)
		check(t, pgn.Write(&text, g))
	}
	var b Builder
	addGames(t, &b, text.String())
	dir := filepath.Dir(save(t, b.Records()))
	check(t, os.WriteFile(filepath.Join(dir, "games.pgn"), []byte(text.String()), 0o600))
	run := func(args string) {
		cmd := exec.Command(testenv.Program(t, "polyglot"), strings.Fields(args)...)
		cmd.Dir = dir
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("polyglot %s: %v\n%s", args, err, out)
		}
	}

	run("dump-book -bin ours.bin -color white -out lines.txt")
	lines, err := os.ReadFile(filepath.Join(dir, "lines.txt"))
	check(t, err)
	for _, move := range []string{"e4{80%}", "O-O{100%}", "O-O-O{100%}", "exd6{100%}", "cxb8=N{100%}"} {
		if !bytes.Contains(lines, []byte(move)) {
			t.Errorf("polyglot did not read %s in:\n%s", move, lines)
		}
	}

	run("make-book -pgn games.pgn -bin theirs.bin -min-game 1")
	ours := recordsIn(t, filepath.Join(dir, "ours.bin"))
	if theirs := recordsIn(t, filepath.Join(dir, "theirs.bin")); !maps.Equal(ours, theirs) {
		t.Errorf("we make\n%v\nand polyglot makes\n%v", ours, theirs)
	}
}

func recordsIn(t *testing.T, path string) map[Record]bool {
	b, err := Open(path)
	check(t, err)
	defer b.Close()
	set := map[Record]bool{}
	for r, err := range b.All() {
		check(t, err)
		if r.Key != 0 {
			set[r] = true
		}
	}
	return set
}
