// Package examples holds small programs that use only the public packages.
package examples

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/framchess/fram/internal/sys/testenv"
	"github.com/framchess/fram/pgn"
)

const games = `[Result "1-0"] 1. d4 {solid} d5 2. Nf3 Nf6 1-0
[Result "0-1"] 1. Nf3 d5 (1... c5!) 2. d4 Nf6 0-1
[Result "1/2-1/2"] 1. Nf3 d5 2. d4 c5 1/2-1/2`

func run(t *testing.T, example string, args ...string) string {
	out, _ := testenv.Timed(t, testenv.Build(t, "examples/"+example), args...)
	return out
}

func gameFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "games.pgn")
	if err := os.WriteFile(path, []byte(games), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestExplorerJoinsTranspositions(t *testing.T) {
	const want = "6 positions\nNf6          2  +1 =0 -1\nc5           1  +0 =1 -0\n"
	if got := run(t, "explorer", gameFile(t), "d4", "d5", "Nf3"); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestRepertoire(t *testing.T) {
	const want = "\n1. Nf3 (1. d4 {solid} 1... d5 2. Nf3) 1... d5 (1... c5 $1) 2. d4 *\n"
	if got := run(t, "repertoire", "-plies", "3", gameFile(t)); !strings.Contains(got, want) {
		t.Errorf("got\n%s", got)
	}
}

func TestMatch(t *testing.T) {
	if testing.Short() {
		t.Skip("the games take a moment")
	}
	out := run(t, "match", "-time", "200ms", "-increment", "0", testenv.Program(t, "glaurung"), testenv.Program(t, "stockfish"))
	var white []string
	for g, err := range pgn.NewReader(strings.NewReader(out)).All() {
		if err != nil {
			t.Fatal(err)
		}
		if outcome, _ := g.Outcome(); !outcome.Over() {
			t.Errorf("a game has no end:\n%v", g)
		}
		white = append(white, g.Tags.Get("White"))
	}
	if len(white) != 2 || !strings.HasPrefix(white[0], "Glaurung") || !strings.HasPrefix(white[1], "Stockfish") {
		t.Errorf("White was %q", white)
	}
}

func TestExamplesAreShortAndPublic(t *testing.T) {
	for _, name := range []string{"explorer", "repertoire", "match"} {
		source, err := os.ReadFile(filepath.Join(name, "main.go"))
		if err != nil || strings.Count(string(source), "\n") >= 100 || strings.Contains(string(source), "/internal/") {
			t.Errorf("%s is too long, or imports an internal package: %v", name, err)
		}
	}
}

func BenchmarkExplorer(b *testing.B) {
	path := testenv.Shared(b, "data/pgn/games-large.pgn")
	ours, theirs := testenv.Race(b,
		[]string{testenv.Build(b, "examples/explorer"), path, "e4", "c5"},
		[]string{testenv.Python(b), filepath.Join("testdata", "explorer.py"), path, "e4", "c5"})
	if ours != theirs {
		b.Errorf("we print\n%s\nand python-chess\n%s", ours, theirs)
	}
}
