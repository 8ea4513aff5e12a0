package tune

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/classic"
	"github.com/framchess/fram/internal/learn/games"
)

// playRandom returns a random game, scored by the evaluation in use, with its positions.
func playRandom(random *rand.Rand, e *classic.Evaluator) (*games.Game, []chess.Position) {
	g, p := &games.Game{Result: chess.Draw}, chess.Start()
	var positions []chess.Position
	for len(g.Moves) < 200 && p.CountMoves() > 0 {
		moves := p.LegalMoves()
		m := moves[random.IntN(len(moves))]
		index, _ := games.MoveIndex(&p, m)
		g.Moves, g.Scores = append(g.Moves, index), append(g.Scores, int16(e.Evaluate(&p)*(1-2*int(p.Turn()))))
		positions = append(positions, p)
		p.Make(m)
	}
	return g, positions
}

func writeGames(t *testing.T, seed uint64, count int) string {
	var b bytes.Buffer
	random := rand.New(rand.NewPCG(seed, 1))
	e := classic.New()
	w := games.NewWriter(&b)
	for range count {
		g, _ := playRandom(random, e)
		if err := w.Write(g); err != nil {
			t.Fatal(err)
		}
	}
	path := filepath.Join(t.TempDir(), "random"+games.Extension)
	if err := errors.Join(w.Close(), os.WriteFile(path, b.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

// eachSample traces the positions of a few random games, each onto a page of its own.
func eachSample(visit func(p *chess.Position, traced *page)) {
	random, e := rand.New(rand.NewPCG(1, 1)), classic.New()
	c := newCollector(random)
	for range 12 {
		_, positions := playRandom(random, e)
		for i := 0; i < len(positions); i += 5 {
			clear(c.open[:])
			if c.add(&positions[i], 0.3) {
				visit(&positions[i], c.pages()[0])
			}
		}
	}
}

func TestModelIsTheEvaluation(t *testing.T) {
	weights, e := classic.Tuned(), classic.New()
	v := vectorOf(&weights)
	eachSample(func(p *chess.Position, traced *page) {
		got, _ := v.score(&traced.samples[0], traced.words)
		want := float64(e.Evaluate(p) * (1 - 2*int(p.Turn())))
		// The evaluation rounds at each step, and flattens scores beyond those in the games.
		if math.Abs(want) < games.MaxScore && math.Abs(float64(got)-want) > 8+math.Abs(want)/100 {
			t.Errorf("%v: the model gives %.1f and the evaluation %v", p, got, want)
		}
	})
}

func TestGradientMatchesDifferences(t *testing.T) {
	weights := classic.Tuned()
	v := vectorOf(&weights)
	var pages []*page
	eachSample(func(_ *chess.Position, traced *page) { pages = append(pages, traced) })
	gradient := new(vector)
	for _, p := range pages {
		v.loss(p, gradient)
	}
	for _, f := range classic.Fields() {
		steepest := f.Start
		for i := f.Start; i < f.End; i++ {
			if math.Abs(float64(gradient[i].end)) > math.Abs(float64(gradient[steepest].end)) {
				steepest = i
			}
		}
		w, g := &v[steepest], gradient[steepest]
		for value, want := range map[*float32]float64{&w.middle: float64(g.middle), &w.end: float64(g.end)} {
			const step = 0.125
			*value += step
			above := v.meanLoss(pages)
			*value -= 2 * step
			got := (above - v.meanLoss(pages)) * float64(len(pages)) / (2 * step)
			*value += step
			if math.Abs(got-want) > 0.05*math.Abs(want)+5e-5 {
				t.Errorf("%s: the slope is %g, but the gradient says %g", f.Name, got, want)
			}
		}
	}
}

func TestFitLearnsAndRepeats(t *testing.T) {
	files := []string{writeGames(t, 1, 60), writeGames(t, 2, 30)}
	o := Options{Positions: 6000, Epochs: 4, Rate: 4, Prior: 40, Threads: 2}
	var results [2]*classic.Weights
	for i := range results {
		d, err := Load(t.Context(), files, o, func(int) {})
		if err != nil {
			t.Fatal(err)
		}
		if train, heldOut := d.Size(); train+heldOut < 5900 || train+heldOut > 6000 || heldOut > train/10 {
			t.Fatalf("sampled %d and held out %d, of 6000", train, heldOut)
		}
		results[i], err = Fit(t.Context(), d, o, func(Epoch) {})
		if err != nil {
			t.Fatal(err)
		}
		if before, after := d.Loss(startingWeights()), d.Loss(results[i]); after > 0.6*before {
			t.Fatalf("the held-out loss went from %f to %f", before, after)
		}
	}
	if *results[0] != *results[1] {
		t.Error("two runs gave different weights")
	}
}

func TestLoadSaysWhatIsWrong(t *testing.T) {
	o := Defaults()
	if _, err := Load(t.Context(), []string{writeGames(t, 1, 1)}, o, func(int) {}); err == nil || !strings.Contains(err.Error(), "too few") {
		t.Errorf("one game: %v", err)
	}
	path := writeGames(t, 1, 5)
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := Load(stopped, []string{path}, o, func(int) {}); !errors.Is(err, context.Canceled) {
		t.Errorf("after Ctrl-C: %v", err)
	}
	if err := os.Truncate(path, 200); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(t.Context(), []string{path}, o, func(int) {}); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("a file cut short: %v", err)
	}
}

func TestSourceIsTheFileInUse(t *testing.T) {
	want, err := os.ReadFile("../../eval/classic/tuned.go")
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.ReplaceAll(string(want), "\r", ""), "\n")
	weights := classic.Tuned()
	got, err := Source(&weights, strings.TrimPrefix(lines[5], "// "))
	if err != nil || string(got) != strings.Join(lines, "\n") {
		t.Errorf("tuned.go is not what the tuner writes (error: %v)", err)
	}
}
