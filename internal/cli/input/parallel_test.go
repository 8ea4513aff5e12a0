package input

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/framchess/fram/pgn"
)

// mixedGames has much that looks like the boundary of a game and is none.
func mixedGames(size int) string {
	bodies := []string{
		"1. e4 e5 1-0", "1. d4 {see\n1-0\n\n[Event \"quoted\"]\n} d5 *", "1. e4 e4 0-1", "1. e4 ; so 1-0", "1. Sf3 d5 *",
		"1. c4 {never closed 1-0", "1. f4 (1. b3 1-0", "1. g3 *\n\nstray text", "", "1. e4 *\n\n; next 1-0", "1. a3 *\n{ends 1-0",
		"1. b4 {" + strings.Repeat("long ", 1500) + "} *",
	}
	rng := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	for n := 1; text.Len() < size; n++ {
		fmt.Fprintf(&text, "[Event \"%d\"]\n[White \"A\"]\n\n%s\n\n", n, bodies[rng.IntN(len(bodies))])
	}
	return text.String()
}

func TestThreadsChangeNothing(t *testing.T) {
	games := mixedGames(5 * batchSize)
	for name, source := range map[string]func() io.Reader{
		"whole": func() io.Reader { return strings.NewReader(games) },
		"cut off": func() io.Reader {
			return io.MultiReader(strings.NewReader(games), iotest.ErrReader(io.ErrUnexpectedEOF))
		},
		"no cuts": func() io.Reader {
			return strings.NewReader(games + strings.Repeat("1. e4 {"+strings.Repeat("long ", 1000)+"} *\n\n", maxBatchSize/4000))
		},
	} {
		var logs [2]string
		for i, threads := range []int{1, 3} {
			files, log := standardInput(t, "")
			files.Stdin = source()
			err := Mapper[string]{
				Files:   files,
				Threads: threads,
				Map: func(g *pgn.Game) (string, bool, error) {
					return fmt.Sprintln(g.Tags, g.Comments, len(g.Moves), g.Result), true, nil
				},
				Deliver: func(text string) error {
					_, err := log.WriteString(text)
					return err
				},
			}.Run([]string{"-"})
			logs[i] = fmt.Sprint(log, files.Errors, err)
		}
		if logs[0] != logs[1] || !strings.Contains(logs[0], "illegal move") {
			t.Errorf("%s: one thread logs %d bytes, and three %d", name, len(logs[0]), len(logs[1]))
		}
	}
}

func TestBatchesEndBetweenGames(t *testing.T) {
	for text, want := range map[string]bool{
		"1. e4 {a} 1-0\n\n": true, "*\n": true, "1. e4\n\n": false, "1. e4 {a} {b 1-0\n\n": false, "1. e4 ; 1-0\n\n": false,
	} {
		if cut := lastBoundary([]byte(text + `[Event "x"]`)); (cut == len(text)) != want {
			t.Errorf("%q is cut at %d", text, cut)
		}
	}
}

func TestMessagesAboutGames(t *testing.T) {
	const diagram = "[FEN \"8/8/8/8/4N3/8/8/8 w - - 0 1\"]\n\n{A knight} *\n\n"
	files, messages := standardInput(t, strings.Repeat("1. e4 e5 2. Sf3 Sc6 3. Lc4 *\n\n", 9)+diagram+"1. d4 d5 2. Sd2 *")
	games := 0
	err := files.EachGame([]string{"-"}, func(*pgn.Game) error {
		games++
		return nil
	})
	said := messages.String()
	if err != nil || games != 9 || files.Errors != 1 || strings.Count(said, "as German") != maxRepeats ||
		!strings.Contains(said, "game 10: warning: skipped a diagram") || !strings.Contains(said, "--language") {
		t.Errorf("%d games, %v\n%s", games, err, said)
	}
}
