package extract

import (
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/framchess/fram/internal/sys/testenv"
	"github.com/framchess/fram/pgn"
)

var (
	comparedPositions = flag.Int("positions", 3, "how many positions to select by, with pgn-extract too")
	framBinary        = flag.String("fram", "", "the program to time, in place of a build with no profile")
)

const najdorf = "rnbqkb1r/1p2pppp/p2p1n2/8/3NP3/2N5/PPP2PPP/R1BQKB1R w KQkq - 0 6"

// titles names each game of a text.
func titles(t testing.TB, text string) (all []string) {
	for g, err := range pgn.NewReader(strings.NewReader(text)).All() {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, title(g)+g.Tags.Get("Round"))
	}
	return all
}

// peerSelection returns the command line on which pgn-extract selects by a position.
func peerSelection(t testing.TB, fen, path string) []string {
	criteria := filepath.Join(t.TempDir(), "criteria")
	if err := os.WriteFile(criteria, []byte(`FEN "`+fen+"\"\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	return []string{testenv.Program(t, "pgn-extract"), "--quiet", "-t", criteria, path}
}

func TestSelectsAsPGNExtractDoes(t *testing.T) {
	if testing.Short() {
		t.Skip("pgn-extract is slow")
	}
	path := testenv.Shared(t, "data/pgn/games-large.pgn")
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var games []*pgn.Game
	for g := range pgn.NewReader(strings.NewReader(string(text))).All() {
		games = append(games, g)
	}
	rng := rand.New(rand.NewPCG(1, 2))
	selected := 0
	for range *comparedPositions {
		played, _ := games[rng.IntN(len(games))].Replay()
		fen := played.PositionAt(min(1+rng.IntN(4<<rng.IntN(5)), played.Len())).FEN()
		o := defaults()
		o.Positions = []string{fen}
		ours, _, _ := run(t, string(text), o)
		line := peerSelection(t, fen, path)
		theirs, _ := testenv.Timed(t, line[0], line[1:]...)
		if a, b := titles(t, ours), titles(t, theirs); !slices.Equal(a, b) || a == nil {
			t.Errorf("%s: we select %d games, and pgn-extract %d", fen, len(a), len(b))
		}
		selected += strings.Count(ours, "[Event ")
	}
	t.Log(selected, "games were selected")
}

func TestOthersReadWhatWeWrite(t *testing.T) {
	const games = `[SetUp "1"] 1. e4 *
[Variant "Freestyle"] [FEN "1k6/8/8/8/8/8/8/6KR w K -"] 1. O-O *
[Variant "Standard"] [FEN "4k3/8/8/8/8/8/8/5K1R w K - 0 1"] 1. Kg1 *
[Variant "wild/2"] [FEN "3k4/8/8/8/8/8/8/3K4 b"] 1... Kd7 *
[Variant "Odds"] [Time-Control "1"] [Result "0-0"] 1. Sf3 0-0`
	written, _, err := run(t, games, defaults())
	if err != nil {
		t.Fatal(err)
	}
	const python = `
import sys, chess.pgn
while game := chess.pgn.read_game(sys.stdin):
    assert not game.errors and game.end().board().is_valid()
    print("[Event ")`
	for _, peer := range []*exec.Cmd{
		exec.Command(testenv.Program(t, "pgn-extract"), "--quiet"),
		exec.Command(testenv.Python(t), "-c", python),
	} {
		var complaints strings.Builder
		peer.Stdin = strings.NewReader(written)
		peer.Stderr = &complaints
		out, err := peer.Output()
		if err != nil || strings.Count(string(out), "[Event ") != 5 || complaints.Len() > 0 {
			t.Errorf("%s: %v\n%s\n%s", peer.Path, err, &complaints, written)
		}
	}
}

func fram(b *testing.B) string {
	if *framBinary != "" {
		return *framBinary
	}
	return testenv.Build(b, "cmd/fram")
}

func BenchmarkCheck(b *testing.B) {
	path := testenv.Shared(b, "data/pgn/games-large.pgn")
	testenv.Race(b, []string{fram(b), "pgn", "--check", path}, []string{testenv.Program(b, "pgn-extract"), "-r", path})
}

func BenchmarkPosition(b *testing.B) {
	path := testenv.Shared(b, "data/pgn/games-large.pgn")
	ours, theirs := testenv.Race(b, []string{fram(b), "pgn", "--position", najdorf, path}, peerSelection(b, najdorf, path))
	if !slices.Equal(titles(b, ours), titles(b, theirs)) || ours == "" {
		b.Error("the games differ")
	}
}

// BenchmarkJobs runs the commonest jobs in this process, for the profile that guides the compiler.
func BenchmarkJobs(b *testing.B) {
	text, err := os.ReadFile(testenv.Shared(b, "data/pgn/games-large.pgn"))
	if err != nil {
		b.Fatal(err)
	}
	checking, selecting := defaults(), defaults()
	checking.Check = true
	selecting.Positions = []string{najdorf}
	for b.Loop() {
		for _, o := range []Options{checking, checking, selecting, defaults()} {
			if _, _, err := run(b, string(text), o); err != nil {
				b.Fatal(err)
			}
		}
	}
}
