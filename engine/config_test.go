package engine

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
)

func TestConfigRoundTrip(t *testing.T) {
	e := open(t)
	defaults := e.Options()
	want := Config{
		Hash: 2, Threads: 2, Parallel: YoungBrothers, MultiPV: 4, Profile: RedQueen, Classic: true, Elo: 1700,
		Contempt: -5, MoveOverhead: 30 * time.Millisecond, Ponder: true, BestBookMove: true, IgnoreFiftyMoves: true,
	}
	if err := e.Configure(want); err != nil || e.Config() != want {
		t.Errorf("got %+v, %v", e.Config(), err)
	}
	if o, _ := e.Option("UCI_LimitStrength"); o.Value != "true" {
		t.Error("Elo does not limit the strength")
	}
	before := e.Options()
	err := e.Configure(Config{MultiPV: 2, MoveOverhead: -1, SyzygyPath: filepath.Join(t.TempDir(), "missing")})
	if !errors.Is(err, ErrOptionValue) || !reflect.DeepEqual(e.Options(), before) {
		t.Errorf("after %v: %+v", err, e.Config())
	}
	if err := e.Configure(Config{}); err != nil || !reflect.DeepEqual(e.Options(), defaults) {
		t.Errorf("the zero Config gives %+v, %v", e.Config(), err)
	}
}

func TestExplainUsesEvalFile(t *testing.T) {
	flat, _ := nnue.NewNetwork(nnue.Shape{Hidden: 128, OutputBuckets: 1})
	data, _ := flat.Encode()
	good, cut := filepath.Join(t.TempDir(), "flat.nnue"), filepath.Join(t.TempDir(), "cut.nnue")
	if err := errors.Join(os.WriteFile(good, data, 0o600), os.WriteFile(cut, data[:100], 0o600)); err != nil {
		t.Fatal(err)
	}
	p := chess.MustParseFEN("4k3/pppp4/8/8/8/8/PPPP4/R3K3 w - -")
	e := open(t, "EvalFile", good)
	if err := e.SetOption("EvalFile", cut); !errors.Is(err, ErrOptionValue) {
		t.Errorf("a cut network: %v", err)
	}
	own, _ := e.Explain(p)
	builtIn, _ := Explain(p)
	if own.NNUE != 0 || builtIn.NNUE < 100 || e.Config().EvalFile != good {
		t.Errorf("%s scores %d, and the built-in network %d", e.Config().EvalFile, own.NNUE, builtIn.NNUE)
	}
}

func TestScoresSurviveAnEval(t *testing.T) {
	for _, p := range []chess.Position{chess.Start(), chess.Start().Mirror()} {
		for _, internal := range []int{0, 1, 77, 229, -458, -1001, 31999, 31995, -31996, -32000, 31750} {
			want := newScore(internal, &p)
			if got := ScoreOf(want.Eval(p.Turn()), p); got != want {
				t.Errorf("%v to move: %#v became %#v", p.Turn(), want, got)
			}
		}
	}
}
