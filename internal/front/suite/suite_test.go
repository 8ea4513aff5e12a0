package suite

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/sys/pool"
	"github.com/framchess/fram/internal/sys/testenv"
)

const board = "7k/8/6K1/8/8/8/8/R7 w - - "

func load(t *testing.T, text string) []Problem {
	t.Helper()
	problems, err := Load(strings.NewReader(text), "test")
	if err != nil {
		t.Fatal(err)
	}
	return problems
}

func loadShared(t *testing.T, name string) []Problem {
	t.Helper()
	data, err := os.ReadFile(testenv.Shared(t, "data/suites/"+name))
	if err != nil {
		t.Fatal(err)
	}
	return load(t, string(data))
}

func newEngines(t *testing.T, count int) *pool.Pool[*engine.Engine] {
	t.Helper()
	engines, err := pool.New(count, func() (*engine.Engine, error) {
		e, err := engine.New()
		if err != nil {
			return nil, err
		}
		return e, e.SetOption("Hash", "1")
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(engines.Close)
	return engines
}

func TestJudging(t *testing.T) {
	for _, c := range []struct {
		goal, moves              string
		mate                     int
		bound                    engine.Bound
		solved, wrongSign, wrong bool
	}{
		{goal: "bm Ra8 Ra7", moves: "a1a7", solved: true},
		{goal: "bm Ra8", moves: "a1a7"},
		{goal: "am Ra7", moves: "a1a7"},
		{goal: "am Ra7", moves: "a1a6", solved: true},
		{goal: "dm 1", moves: "a1a8"},
		{goal: "dm 2", moves: "a1a8", mate: 1, solved: true},
		{goal: "dm 1", moves: "a1a8", mate: 1, bound: engine.UpperBound},
		{goal: "dm 1", moves: "a1a7 h8g8 a7a8", mate: 2},
		{goal: "dm 2", moves: "a1a7", mate: 2, solved: true},
		{goal: "dm 2", moves: "a1a7 h8g8 a7a6", mate: 2, solved: true, wrong: true},
		{goal: "dm 1", moves: "a1a7 h8g8 a7a8", mate: 1, solved: true, wrong: true},
		{goal: "bm Ra8", moves: "a1a7 h8h7", wrong: true},
		{goal: "dm 1", moves: "a1a7", mate: -4, wrongSign: true},
		{goal: "dm 1", moves: "a1a7", mate: -4, bound: engine.LowerBound},
	} {
		line := engine.Line{Score: engine.Score{Mate: c.mate, IsMate: c.mate != 0}, Bound: c.bound}
		for _, text := range strings.Fields(c.moves) {
			var m chess.Move
			if err := m.UnmarshalText([]byte(text)); err != nil {
				t.Fatal(err)
			}
			line.Moves = append(line.Moves, m)
		}
		a := Answer{Problem: &load(t, board+c.goal)[0], Result: engine.Result{Move: line.Moves[0], Score: line.Score}}
		a.Result.Lines = []engine.Line{line}
		a.check(a.Result.Info)
		if a.Solved() != c.solved || (a.WrongSign != "") != c.wrongSign || (a.BadLine != "") != c.wrong {
			t.Errorf("%+v: %v", c, &a)
		}
	}
}

func TestPoints(t *testing.T) {
	problems := load(t, board+`bm Ra7; c0 "Ra7=10, Ra8#=3"`+"\n"+board+`bm Ra8; c8 "10 2"; c9 "a1a8 a1a2"`+"\n"+board+`bm Ra8; c0 "a=b"`)
	s, err := Run(t.Context(), newEngines(t, 1), problems, engine.Limits{Depth: 3}, func(*Answer) {})
	if err != nil || !strings.HasPrefix(s.String(), "solved 2/3, points 13/20,") {
		t.Errorf("%v, %v", s, err)
	}
	for _, p := range loadShared(t, "sts-v3.epd") {
		if p.Points[p.Best[0]] != 10 {
			t.Errorf("%s: points %v", p.ID, p.Points)
		}
	}
}

func TestBadSuites(t *testing.T) {
	for text, want := range map[string]string{
		"# nothing":                     "test holds no positions",
		board:                           "test: line 1: nothing to solve",
		strings.Repeat("junk\n", 1000):  "the rest was not read",
		board + "dm 1\n" + board + "dm": "test: line 2: ",
	} {
		if _, err := Load(strings.NewReader(text), "test"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestMatesAreTrueAndJobsChangeNothing(t *testing.T) {
	problems := loadShared(t, "mates2000.epd")[:24]
	var reports [2]string
	for i := range reports {
		s, err := Run(t.Context(), newEngines(t, 1+2*i), problems, engine.Limits{Nodes: 3000}, func(a *Answer) { reports[i] += a.String() + "\n" })
		if err != nil || s.Solved == 0 || s.MatingLines == 0 || s.WrongSigns+s.BadLines > 0 {
			t.Fatalf("%v, %v\n%s", s, err, reports[i])
		}
	}
	if reports[0] != reports[1] {
		t.Errorf("one engine:\n%s\nthree:\n%s", reports[0], reports[1])
	}
}

func TestInterruptedSearchIsNotCounted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	s, err := Run(ctx, newEngines(t, 1), load(t, chess.StartFEN+" bm e4"), engine.Limits{}, func(*Answer) {})
	if !errors.Is(err, context.Canceled) || s.Problems != 0 {
		t.Errorf("%v, %v", s, err)
	}
}
