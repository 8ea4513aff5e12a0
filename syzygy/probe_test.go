package syzygy

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/epd"
	"github.com/framchess/fram/internal/sys/testenv"
)

var (
	positions = flag.Int("positions", 1500, "how many random positions to compare with python-chess")
	extra     = flag.String("tables", "", "more `folders` of tables to compare with python-chess")
)

func sharedFolders(t testing.TB) string {
	return testenv.Shared(t, "data/syzygy/3-4") + string(filepath.ListSeparator) + testenv.Shared(t, "data/syzygy/5-wdl-only")
}

func open(t testing.TB, folders string) *Tables {
	t.Helper()
	tables, err := Open(folders)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := tables.Err(); err != nil {
			t.Error(err)
		}
		_ = tables.Close()
	})
	return tables
}

// randomPosition places the material in either colouring.
func randomPosition(random *rand.Rand, m material) chess.Position {
	for {
		var board [64]chess.Piece
		for piece := chess.WhitePawn; piece <= chess.BlackKing; piece++ {
			for range m.count(piece) {
				board[random.IntN(64)] = piece
			}
		}
		if p, err := chess.NewPosition(board, chess.Color(random.IntN(2))); err == nil && materialOf(&p) == m {
			if random.IntN(2) == 0 {
				return p.Mirror()
			}
			return p
		}
	}
}

// randomEnPassant needs material with pawns on both sides.
func randomEnPassant(random *rand.Rand, m material) chess.Position {
	for {
		p := randomPosition(random, m)
		if p.ByType(chess.Pawn)&(bitboard.Rank4|bitboard.Rank5) == 0 {
			continue
		}
		for move := range p.Moves() {
			next := p
			next.Make(move)
			if _, ok := next.EnPassant(); ok {
				return next
			}
		}
	}
}

func named(name string) material {
	m, _ := parseMaterial(name)
	return m
}

const pythonProbe = `
import sys, chess, chess.syzygy
tables = chess.syzygy.Tablebase()
for folder in sys.argv[1:]:
    tables.add_directory(folder)
for fen in sys.stdin:
    board = chess.Board(fen)
    print(tables.get_wdl(board), tables.get_dtz(board))
`

func TestAgreesWithPythonChess(t *testing.T) {
	if testing.Short() {
		t.Skip("starts Python")
	}
	folders := sharedFolders(t)
	if *extra != "" {
		folders += string(filepath.ListSeparator) + *extra
	}
	tables := open(t, folders)
	random := rand.New(rand.NewPCG(1, 2))
	count := *positions
	var endings []material
	for _, file := range tables.files {
		if file.kind == wdlFile {
			endings = append(endings, file.material)
		}
	}
	var fens, got []string
	for i := range count {
		p := randomPosition(random, endings[i%len(endings)])
		if i%23 == 0 {
			p = randomEnPassant(random, named("KPvKP"))
		}
		result, _ := tables.WDL(&p)
		answer := fmt.Sprint(int(result), " None")
		if dtz, ok := tables.DTZ(&p); ok {
			answer = fmt.Sprint(int(result), dtz)
		}
		fens, got = append(fens, p.FEN()), append(got, answer)
	}
	python := exec.Command(testenv.Python(t), append([]string{"-c", pythonProbe}, filepath.SplitList(folders)...)...)
	python.Stdin = strings.NewReader(strings.Join(fens, "\n"))
	out, err := python.Output()
	want := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(out), "\r", "")), "\n")
	if err != nil || len(want) != count {
		t.Fatalf("python-chess gave %d answers: %v", len(want), err)
	}
	for i, wrong := 0, 0; i < count && wrong < 20; i++ {
		if got[i] != want[i] {
			t.Errorf("%s: WDL and DTZ are %s, want %s", fens[i], got[i], want[i])
			wrong++
		}
	}
	t.Logf("%d positions of %d endings", count, len(endings))
}

func TestPublishedPositions(t *testing.T) {
	tables := open(t, sharedFolders(t))
	f, err := os.Open(testenv.Shared(t, "data/syzygy/endgame.epd"))
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	for r, err := range epd.NewReader(f).All() {
		stored, _ := tables.stored(&r.Position)
		result, _ := tables.WDL(&r.Position)
		dtz, ok := tables.DTZ(&r.Position)
		if err != nil || !ok || fmt.Sprintf("%d %d %d", stored, result, dtz) != r.Text("wdl_table")+" "+r.Text("wdl")+" "+r.Text("dtz") {
			t.Errorf("%v: got %d, %d, %d, %v", r, stored, result, dtz, err)
		}
	}
}

func TestOutOfReach(t *testing.T) {
	tables := open(t, sharedFolders(t))
	if wdl, dtz := tables.Count(); wdl != 36 || dtz != 35 || tables.MaxPieces() != 5 {
		t.Errorf("%d and %d tables of up to %d pieces", wdl, dtz, tables.MaxPieces())
	}
	for _, p := range []chess.Position{{}, chess.Start(), chess.MustParseFEN("4k3/8/8/8/8/8/8/R3K3 w Q -"), chess.MustParseFEN("4k3/8/8/8/8/8/PPP5/4K3 w - -")} {
		_, wdl := tables.WDL(&p)
		_, dtz := tables.DTZ(&p)
		if _, ranked := tables.RankMoves(&p, RankOptions{}); wdl || dtz || ranked {
			t.Errorf("%v has an answer", p)
		}
	}
}

func TestClock(t *testing.T) {
	tables := open(t, sharedFolders(t))
	const rook, mateInOne, pawn = "8/8/8/4k3/8/8/8/R3K3 w - - ", "7k/8/6K1/8/8/8/8/R7 w - - ", "7k/8/8/8/8/8/P7/K7 w - - "
	for _, c := range []struct {
		board  string
		clock  int
		ignore bool
		want   WDL
		dtz    int
	}{
		{rook, 0, false, Win, 27}, {rook, 72, false, Win, 27}, {rook, 74, false, CursedWin, 27}, {rook, 74, true, Win, 27},
		{rook, 73, false, Win, 27}, // the table rounds, and a search shows that 27 does not mean 28
		{mateInOne, 99, false, Win, 1}, {pawn, 99, false, Win, 1},
		{"8/8/8/4k3/8/8/8/R3K3 b - - ", 0, false, Loss, -28}, {"8/8/8/4k3/8/8/8/R3K3 b - - ", 80, false, BlessedLoss, -28},
	} {
		p := chess.MustParseFEN(c.board + strconv.Itoa(c.clock) + " 80")
		ranking, ok := tables.RankMoves(&p, RankOptions{IgnoreFiftyMoves: c.ignore})
		if !ok || !ranking.ByDTZ || ranking.Moves[0].Result != c.want || ranking.Moves[0].DTZ != c.dtz {
			t.Errorf("%+v: got %+v", c, ranking)
		}
	}
}

// The winner always takes the slowest move of the highest rank, as the least helpful search might.
func TestAnyTopMoveWins(t *testing.T) {
	tables := open(t, sharedFolders(t))
	random := rand.New(rand.NewPCG(3, 4))
	games := 12
	if testing.Short() {
		games = 3
	}
	for i := 0; i < games; {
		p := randomPosition(random, named([]string{"KBNvK", "KQvKR", "KRvKP"}[i%3]))
		if result, _ := tables.WDL(&p); result != Win {
			continue
		}
		i++
		game := chess.NewGameFrom(p)
		winner := p.Turn()
		repeated := false
		for ; !game.OutcomeWithClaims().Over(); p = game.Position() {
			repeated = p.HalfmoveClock() > 0 && (repeated || game.Repetitions() > 1)
			ranking, _ := tables.RankMoves(&p, RankOptions{Repeated: repeated})
			choice := ranking.Moves[0]
			for _, m := range ranking.Moves {
				if p.Turn() == winner && m.Rank == choice.Rank {
					choice = m
				}
			}
			if err := game.Play(choice.Move); err != nil {
				t.Fatal(err)
			}
		}
		if !p.IsCheckmate() || p.Turn() == winner {
			t.Errorf("%v: %v after %v", game.PositionAt(0), game.OutcomeWithClaims(), game)
		}
	}
}

func TestRankingFallsBackOnWDL(t *testing.T) {
	tables, random := open(t, sharedFolders(t)), rand.New(rand.NewPCG(5, 6))
	fallbacks := 0
	for range 300 {
		p := randomPosition(random, named("KBNvKN"))
		want, _ := tables.WDL(&p)
		ranking, ok := tables.RankMoves(&p, RankOptions{})
		if !ok || len(ranking.Moves) != p.CountMoves() || len(ranking.Moves) > 0 && ranking.Moves[0].Result != want {
			t.Fatalf("%v is a %v, but got %+v", p, want, ranking)
		}
		if !ranking.ByDTZ {
			fallbacks++
		}
	}
	if fallbacks == 0 {
		t.Error("no ranking lacked DTZ")
	}
}

func samplePositions(tables *Tables) (sample []chess.Position) {
	random := rand.New(rand.NewPCG(7, 8))
	for i := range 1024 {
		sample = append(sample, randomPosition(random, tables.files[i%len(tables.files)].material))
	}
	return sample
}

func TestWDLIsSharedAndAllocatesNothing(t *testing.T) {
	tables := open(t, sharedFolders(t))
	sample := samplePositions(tables)
	want := make([]WDL, len(sample))
	if allocations := testing.AllocsPerRun(1, func() {
		for i := range sample {
			p := sample[i]
			want[i], _ = tables.WDL(&p)
		}
	}); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
	var probers sync.WaitGroup
	for range 8 {
		probers.Go(func() {
			for i := range sample {
				if got, ok := tables.WDL(&sample[i]); got != want[i] || !ok {
					t.Errorf("%v: got %v, want %v", sample[i], got, want[i])
				}
			}
		})
	}
	probers.Wait()
}

func BenchmarkWDL(b *testing.B) {
	tables := open(b, sharedFolders(b))
	sample := samplePositions(tables)
	for i := 0; b.Loop(); i++ {
		tables.WDL(&sample[i%len(sample)])
	}
}
