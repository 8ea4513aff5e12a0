package pgn

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/sys/testenv"
)

var comparedGames = flag.Int("games", 100, "how many games of each file to compare with python-chess, which is slow")

// knownDifferences holds the number of games in the files where python-chess miscounts them.
var knownDifferences = map[string]int{
	"null-move-z0.pgn":        1,   // it takes the result, after an empty line, for a second game
	"tags-only-broadcast.pgn": 605, // it merges games that have no moves into one
}

func sharedFile(t testing.TB, name string) []byte {
	data, err := os.ReadFile(testenv.Shared(t, "data/pgn/"+name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func countTree(line Line) (moves, nags int) {
	for _, m := range line.Moves {
		moves, nags = moves+1, nags+len(m.NAGs)
		for _, variation := range m.Variations {
			m, n := countTree(variation)
			moves, nags = moves+m, nags+n
		}
	}
	return moves, nags
}

// digests also checks that each game survives a round trip.
func digests(t *testing.T, data []byte) (lines []string) {
	for g, err := range NewReader(bytes.NewReader(data)).All() {
		if err != nil {
			lines = append(lines, "refused")
			continue
		}
		if again, err := Parse(g.String()); err != nil || !reflect.DeepEqual(again.Line, g.Line) || again.String() != g.String() {
			t.Errorf("the round trip changes\n%v\n%v", g, err)
		}
		played, err := g.Replay()
		if err != nil {
			t.Fatal(err)
		}
		moves, nags := countTree(g.Line)
		lines = append(lines, fmt.Sprintf("%v, %d moves, %d glyphs, %d tags", played.Position().FEN(), moves, nags, len(g.Tags)))
	}
	for _, mode := range []Mode{MainLine, CheckOnly, TagsOnly} {
		if all := readAll(bytes.NewReader(data), mode); len(all.games)+len(all.errors) != len(lines) {
			t.Errorf("mode %d finds %d games and %d errors, not %d in all", mode, len(all.games), len(all.errors), len(lines))
		}
	}
	return lines
}

func TestAgainstPythonChess(t *testing.T) {
	if testing.Short() {
		t.Skip("python-chess is slow")
	}
	dir := testenv.Shared(t, "data/pgn")
	paths, _ := filepath.Glob(filepath.Join(dir, "*.pgn"))
	deeper, _ := filepath.Glob(filepath.Join(dir, "*", "*.pgn"))
	paths = append(paths, deeper...)
	out, err := exec.Command(testenv.Python(t), append([]string{filepath.Join("testdata", "digest.py"), fmt.Sprint(*comparedGames)}, paths...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	theirs := strings.Split(strings.ReplaceAll(string(out), "\r", ""), "end of file\n")
	games := 0
	for i, path := range paths {
		name, _ := filepath.Rel(dir, path)
		got, want := digests(t, sharedFile(t, name)), strings.Split(strings.TrimSuffix(theirs[i], "\n"), "\n")
		games += len(got)
		if count, known := knownDifferences[filepath.Base(path)]; known {
			if len(got) != count {
				t.Errorf("%s: %d games, want %d", name, len(got), count)
			}
			got, want = got[:1], want[:1]
		}
		got = got[:min(len(got), *comparedGames)]
		if !slices.Equal(got, want) {
			t.Errorf("%s: %d games, python-chess has %d", name, len(got), len(want))
			for j := range min(len(got), len(want)) {
				if got[j] != want[j] {
					t.Errorf("game %d: %s; python-chess has %s", j+1, got[j], want[j])
					break
				}
			}
		}
	}
	t.Logf("%d games in %d files", games, len(paths))
}

func TestRedQueenCraftyIsAThreefoldRepetition(t *testing.T) {
	g, err := Parse(string(sharedFile(t, "redqueen-crafty-2011.pgn")))
	if err != nil {
		t.Fatal(err)
	}
	played, err := g.Replay()
	if err != nil || played.Len() != 81 || played.OutcomeWithClaims().Termination != chess.ThreefoldRepetition {
		t.Error(played, err)
	}
}

func BenchmarkRead(b *testing.B) {
	data := sharedFile(b, "games-large.pgn")
	for mode, name := range []string{"Everything", "MainLine", "CheckOnly", "TagsOnly"} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				r := NewReader(bytes.NewReader(data))
				r.Mode = Mode(mode)
				for _, err := range r.All() {
					if err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}

func BenchmarkWrite(b *testing.B) {
	games := readAll(bytes.NewReader(sharedFile(b, "games-large.pgn")), Everything).games
	for b.Loop() {
		for _, g := range games {
			if err := Write(io.Discard, g); err != nil {
				b.Fatal(err)
			}
		}
	}
}
