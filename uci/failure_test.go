package uci

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/framchess/fram/chess"
)

const brief = 50 * time.Millisecond

func within(t *testing.T, d time.Duration) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), d)
	t.Cleanup(cancel)
	return ctx
}

// analyzeAndStop ends the search at its first report.
func analyzeAndStop(t *testing.T, e *Engine) (Result, error) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	return e.Analyze(ctx, chess.NewGame(), Limits{}, func(Info) { stop() })
}

func mustBeGone(t *testing.T, e *Engine, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got %v, want %v", err, want)
	}
	select {
	case <-e.process.exited:
	default:
		t.Error("the process still runs")
	}
	if again := e.Ping(t.Context()); !errors.Is(again, err) {
		t.Errorf("the next call says %v", again)
	}
	check(t, e.Close())
}

func TestFailedStarts(t *testing.T) {
	for answer, want := range map[string]error{
		"!crash": ErrExited, "!quit": ErrExited, "!long": ErrProtocol, "uciok\ncopyprotection error": ErrProtocol,
	} {
		if _, err := fakeConfig("uci", answer).Start(t.Context(), os.Args[0]); !errors.Is(err, want) {
			t.Errorf("%q: %v", answer, err)
		}
	}
	silent := fakeConfig("uci", "!hang")
	if _, err := silent.Start(within(t, brief), os.Args[0]); !errors.Is(err, context.DeadlineExceeded) {
		t.Error(err)
	}
	silent.Patience = brief
	if _, err := silent.Start(t.Context(), os.Args[0]); !errors.Is(err, ErrHung) {
		t.Error(err)
	}
	if _, err := Start(t.Context(), "./no such engine"); !errors.Is(err, os.ErrNotExist) {
		t.Error(err)
	}
}

func TestRelativePathIsTheCallers(t *testing.T) {
	program, err := os.Executable()
	check(t, err)
	config := fakeConfig()
	config.Dir = t.TempDir()
	t.Chdir(filepath.Dir(program))
	e, err := config.Start(t.Context(), "./"+filepath.Base(program))
	check(t, err)
	check(t, e.Close())
}

func TestDeathInASearch(t *testing.T) {
	for answer, want := range map[string]string{
		"!crash":                        `(exit status 3): "out of memory"`,
		"info string no network\n!quit": `(exit status 0) after "info string no network"`,
	} {
		e, _ := fake(t, "go", answer)
		_, err := e.Play(t.Context(), chess.NewGame(), Limits{Depth: 1})
		mustBeGone(t, e, err, ErrExited)
		if !strings.HasSuffix(err.Error(), want) {
			t.Error(err)
		}
	}
}

func TestHangInASearch(t *testing.T) {
	for _, answer := range []string{"info depth 1\n!hang", "!flood"} {
		e, _ := fake(t, "go", answer)
		ctx, stop := context.WithCancel(t.Context())
		_, err := e.Analyze(ctx, chess.NewGame(), Limits{}, func(Info) {
			e.patience = brief
			stop()
		})
		stop()
		mustBeGone(t, e, err, ErrHung)
	}
}

func TestOverrunNeedsNoContext(t *testing.T) {
	for _, limits := range []Limits{{MoveTime: 1}, {Clock: &Clock{Remaining: [2]time.Duration{1, time.Hour}}}} {
		e, _ := fake(t, "go", "!hang")
		e.patience = brief
		_, err := e.Play(context.Background(), chess.NewGame(), limits)
		mustBeGone(t, e, err, ErrHung)
	}
}

func TestEngineThatStopsReading(t *testing.T) {
	game := chess.NewGame()
	for range 5000 { // more than a pipe holds
		for _, m := range moves("g1f3 g8f6 f3g1 f6g8") {
			check(t, game.Play(m))
		}
	}
	e, _ := fake(t, "ucinewgame", "readyok\nreadyok\n!hang")
	check(t, e.NewGame(t.Context()))
	e.patience = brief
	_, err := e.Play(t.Context(), game, Limits{MoveTime: 1})
	mustBeGone(t, e, err, ErrHung)
}

func TestMissedStopIsRepeated(t *testing.T) {
	e, _ := fake(t, "go", "info depth 1\n!miss", "stop", "bestmove e2e4")
	e.patience = 3 * time.Second
	if r, err := analyzeAndStop(t, e); err != nil || r.Move.String() != "e2e4" || r.HasScore {
		t.Error(r, err)
	}
}

func TestBadMovesLeaveTheEngineRunning(t *testing.T) {
	for _, answer := range []string{"bestmove e2e5", "bestmove", "bestmove 0000", "bestmove (none)", "bestmove d2d4"} {
		e, _ := fake(t, "go", answer)
		if _, err := e.Play(t.Context(), chess.NewGame(), Limits{Depth: 1, Moves: moves("e2e4")}); !errors.Is(err, ErrBadMove) {
			t.Errorf("%s: %v", answer, err)
		}
		check(t, e.Ping(t.Context()))
	}
}

func TestEndedContextLeavesTheEngineInStep(t *testing.T) {
	e, _ := fake(t, "ucinewgame", "!pause\nbestmove a2a3", "go", "bestmove e2e4\nbestmove a2a3")
	if err := e.NewGame(within(t, time.Millisecond)); !errors.Is(err, context.DeadlineExceeded) {
		t.Error(err)
	}
	if _, err := e.Play(within(t, 0), chess.NewGame(), Limits{Depth: 1}); !errors.Is(err, context.DeadlineExceeded) {
		t.Error(err)
	}
	for range 2 {
		if r, err := e.Play(t.Context(), chess.NewGame(), Limits{Depth: 1}); err != nil || r.Move.String() != "e2e4" {
			t.Error(r, err)
		}
	}
	if _, err := e.Play(context.Background(), chess.NewGame(), Limits{}); err == nil {
		t.Error("began a search that cannot end")
	}
}

func TestCloseEndsASearch(t *testing.T) {
	e, _ := fake(t, "go", "info depth 1")
	closed := make(chan error)
	_, err := e.Analyze(t.Context(), chess.NewGame(), Limits{}, func(Info) {
		go func() { closed <- e.Close() }()
	})
	check(t, <-closed)
	mustBeGone(t, e, err, ErrClosed)
}

func TestCloseKillsAnEngineThatStays(t *testing.T) {
	e, _ := fake(t, "quit", "!hang")
	e.patience = brief
	if err := e.Close(); !errors.Is(err, ErrHung) {
		t.Error(err)
	}
	mustBeGone(t, e, e.Ping(t.Context()), ErrClosed)
}

func TestNoChildIsLeftBehind(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("reads /proc")
	}
	e, _ := fake(t, "uci", "!child\nuciok")
	check(t, e.Close())
	for range 200 {
		status, err := os.ReadFile("/proc/" + e.Name() + "/stat")
		if err != nil || strings.Contains(string(status), ") Z ") {
			return
		}
		time.Sleep(brief)
	}
	t.Errorf("process %s still runs", e.Name())
}
