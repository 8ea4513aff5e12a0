package engine

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
)

// open returns an engine with the given names and values set.
func open(t testing.TB, options ...string) *Engine {
	t.Helper()
	e, err := New()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = e.Close() })
	for i := 0; i < len(options); i += 2 {
		if err := e.SetOption(options[i], options[i+1]); err != nil {
			t.Fatal(err)
		}
	}
	return e
}

func searchFEN(t testing.TB, e *Engine, fen string, limits Limits) Result {
	t.Helper()
	result, err := e.Search(context.Background(), chess.NewGameFrom(chess.MustParseFEN(fen)), limits)
	if err != nil {
		t.Error(err)
	}
	return result
}

func TestEnginesAreIndependentAndRepeatable(t *testing.T) {
	var results [2]Result
	var wg sync.WaitGroup
	for i := range results {
		e := open(t)
		wg.Go(func() {
			searchFEN(t, e, chess.StartFEN, Limits{Depth: 3 + i})
			e.NewGame()
			results[i] = searchFEN(t, e, chess.StartFEN, Limits{Depth: 9})
			results[i].Time = 0
		})
	}
	wg.Wait()
	if !reflect.DeepEqual(results[0], results[1]) {
		t.Errorf("%+v\n%+v", results[0], results[1])
	}
}

func TestBadRequests(t *testing.T) {
	e, ctx := open(t), context.Background()
	if _, err := e.Search(ctx, chess.NewGameFrom(chess.Position{}), Limits{}); !errors.Is(err, chess.ErrInvalidPosition) {
		t.Errorf("an empty board: %v", err)
	}
	if _, err := e.Search(ctx, chess.NewGame(), Limits{Moves: []chess.Move{1}}); !errors.Is(err, chess.ErrIllegalMove) {
		t.Errorf("an illegal move: %v", err)
	}
	if err := e.SetOption("Colour", "blue"); !errors.Is(err, ErrUnknownOption) {
		t.Errorf("an unknown option: %v", err)
	}
	_ = e.Close()
	if _, err := e.Search(ctx, chess.NewGame(), Limits{}); !errors.Is(err, ErrClosed) {
		t.Errorf("a closed engine: %v", err)
	}
}

func TestBadValueKeepsTheOldOne(t *testing.T) {
	e := open(t, "hash", "2", "PROFILE", "amundsen", "Ponder", "TRUE")
	for _, c := range [][3]string{
		{"Hash", "33554432", "2"}, {"Hash", "lots", "2"}, {"Hash", "-1", "2"}, {"Profile", "Crafty", "Amundsen"},
		{"Ponder", "", "true"}, {"EvalFile", "no such file", ""},
	} {
		err := e.SetOption(c[0], c[1])
		if o, _ := e.Option(c[0]); !errors.Is(err, ErrOptionValue) || o.Value != c[2] {
			t.Errorf("%s = %q: error %v, value %q", c[0], c[1], err, o.Value)
		}
	}
	if searchFEN(t, e, chess.StartFEN, Limits{Depth: 3}).Move == chess.NoMove {
		t.Error("no move afterwards")
	}
}

func TestEndedContextStillGivesAMove(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	start := chess.Start()
	if result, err := open(t).Search(ctx, chess.NewGame(), Limits{}); err != nil || !start.IsLegal(result.Move) {
		t.Errorf("got %v, %v", result.Move, err)
	}
}

func TestChoiceOfEvaluation(t *testing.T) {
	flat, _ := nnue.NewNetwork(nnue.Shape{Hidden: 128, OutputBuckets: 1})
	data, _ := flat.Encode()
	path := filepath.Join(t.TempDir(), "flat net.nnue")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	e, said := open(t), ""
	e.OnMessage(func(message string) { said = message })
	for _, c := range []struct {
		option, value, message string
		seesRook               bool
	}{
		{"Evaluation", "NNUE", nnue.Fastest().String(), true},
		{"EvalFile", path, path, false},
		{"Profile", "RedQueen", "classic", true},
		{"Profile", "Fram", path, false},
		{"Evaluation", "Classic", "classic", true},
	} {
		if err := e.SetOption(c.option, c.value); err != nil {
			t.Fatal(err)
		}
		score := searchFEN(t, e, "4k3/pppp4/8/8/8/8/PPPP4/R3K3 w - -", Limits{Depth: 2}).Score
		if !strings.Contains(said, c.message) || (score.Centipawns > 100) != c.seesRook {
			t.Errorf("%s = %s: said %q and scored %v", c.option, c.value, said, score)
		}
	}
}

func TestContempt(t *testing.T) {
	const drawn = "8/8/8/4k3/8/8/8/R3K3 w - - 99 90"
	e := open(t, "Contempt", "30")
	if playing := searchFEN(t, e, drawn, Limits{Depth: 3}).Score.Centipawns; playing != -30 {
		t.Errorf("a draw scores %d in play", playing)
	}
	if analysing := searchFEN(t, e, drawn, Limits{Depth: 3, Analysis: true}).Score.Centipawns; analysing != 0 {
		t.Errorf("a draw scores %d in analysis", analysing)
	}
}

func TestForcedMoveTakesNoTime(t *testing.T) {
	result := searchFEN(t, open(t), "k7/8/8/8/8/8/1q5P/K7 w - -", Limits{Clock: &Clock{Remaining: 1 << 50}})
	if result.Move.String() != "a1b2" || result.Depth != 1 {
		t.Errorf("%v at depth %d", result.Move, result.Depth)
	}
}
