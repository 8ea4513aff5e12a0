package train

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/learn/games/gamestest"
)

func smallRun(t *testing.T, steps int64) Options {
	dir := t.TempDir()
	o := Options{
		Recipe: DefaultRecipe(), Threads: 2, PointSamples: 8 * 128,
		Files:      []string{gamestest.File(t, gamestest.Encode(t, gamestest.Random(t, 1, 24)))},
		Checkpoint: filepath.Join(dir, "a.checkpoint"), Network: filepath.Join(dir, "a.nnue"), Curve: filepath.Join(dir, "a.svg"),
	}
	o.Shape.Hidden = 128
	o.Batch, o.Samples = 128, steps*128
	o.Validation = 0.1
	return o
}

func mustRun(t *testing.T, o Options) *Result {
	t.Helper()
	result, err := Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func contents(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestLearnsMaterial(t *testing.T) {
	if testing.Short() {
		t.Skip("takes about a second")
	}
	o := smallRun(t, 1500)
	o.Files = []string{gamestest.File(t, gamestest.Encode(t, gamestest.Random(t, 2, 1200)))}
	o.PointSamples = o.Samples / 10
	o.ResultWeight, o.Rate = 0, 0.003
	o.Shape.OutputBuckets = 1
	result := mustRun(t, o)
	first := result.Curve[0]
	last := result.Curve[len(result.Curve)-1]
	a := result.Assessment
	if last.Samples != o.Samples || last.Training > first.Training/10 || last.Validation > first.Validation/3 {
		t.Errorf("the curve goes from %+v to %+v", first, last)
	}
	if a.Positions < 1000 || a.MeanError <= 0 || a.MeanError > 10 || math.Abs(a.FloatLoss/last.Validation-1) > 1e-3 {
		t.Errorf("assessment %+v", a)
	}
	n, err := nnue.Load(o.Network)
	if err != nil {
		t.Fatal(err)
	}
	for turn, want := range map[string]int{"w": 576, "b": -576} {
		p := chess.MustParseFEN("rnb1kbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR " + turn + " - - 0 1")
		if got := n.Evaluate(&p); math.Abs(float64(got-want)) > 200 {
			t.Errorf("with %s to move, White's extra queen scores %d, want about %d", turn, got, want)
		}
	}

	o.Initial, o.Checkpoint = n, ""
	o.Samples, o.Rate = 128, o.FinalRate
	if again := mustRun(t, o).Curve[0]; again.Validation > 2*last.Validation {
		t.Errorf("starting from the network gives a loss of %v, not %v", again.Validation, last.Validation)
	}
}

// crashing is a device that dies between checkpoints.
type crashing struct {
	Device
	steps int
}

func (c *crashing) Step(batch []Sample, u Update) error {
	c.steps--
	if c.steps < 0 {
		return io.ErrClosedPipe
	}
	return c.Device.Step(batch, u)
}

func TestResumedRunEqualsUnbrokenRun(t *testing.T) {
	pools := []int64{1 << 15, 1 << 30}
	if testing.Short() {
		pools = pools[:1]
	}
	for _, pool := range pools {
		unbroken, o := smallRun(t, 36), smallRun(t, 36)
		unbroken.PoolBytes, o.PoolBytes = pool, pool
		o.Threads = 3
		want := mustRun(t, unbroken)

		ctx, interrupt := context.WithCancel(t.Context())
		var starts []int64
		o.OnStart = func(s Start) { starts = append(starts, s.Done/128) }
		o.OnStep = func(samples int64) {
			if samples == 11*128 {
				interrupt()
			}
		}
		if _, err := Run(ctx, o); !errors.Is(err, context.Canceled) {
			t.Fatalf("an interrupted run gave %v", err)
		}
		interrupt()
		o.Open = func(m *Model, batchSize int) (Device, error) {
			d, err := CPU(1)(m, batchSize)
			return &crashing{d, 16}, err
		}
		if _, err := Run(t.Context(), o); !errors.Is(err, io.ErrClosedPipe) {
			t.Fatalf("a crashed run gave %v", err)
		}
		o.Open = nil
		got := mustRun(t, o)
		_ = os.Remove(o.Network)
		mustRun(t, o)

		if !slices.Equal(starts, []int64{0, 11, 24, 36}) {
			t.Errorf("the runs started at steps %v", starts)
		}
		a, _ := loadCheckpoint(o.Checkpoint)
		b, _ := loadCheckpoint(unbroken.Checkpoint)
		if !slices.Equal(a.model.Weights, b.model.Weights) || !bytes.Equal(contents(t, o.Network), contents(t, unbroken.Network)) {
			t.Errorf("pool of %d bytes: the networks differ", pool)
		}
		if !slices.EqualFunc(got.Curve, want.Curve, func(a, b Point) bool { return math.Abs(a.Training-b.Training) < 1e-12 && a.Validation == b.Validation }) {
			t.Errorf("the curve is %v, want %v", got.Curve, want.Curve)
		}
	}
}

func TestRefusalsLeaveTheCheckpointAlone(t *testing.T) {
	if testing.Short() {
		t.Skip("starts many runs")
	}
	base := smallRun(t, 4)
	mustRun(t, base)
	good, data := contents(t, base.Checkpoint), contents(t, base.Files[0])
	changed := func(at int) []byte {
		bad := slices.Clone(good)
		bad[at]++
		return bad
	}
	withGames := func(list ...*games.Game) func(*Options) {
		return func(o *Options) { o.Files, o.Checkpoint = []string{gamestest.File(t, gamestest.Encode(t, list))}, "" }
	}
	narrow, _ := nnue.NewNetwork(nnue.Shape{Hidden: 256, OutputBuckets: 1})
	for _, c := range []struct {
		want       string
		checkpoint []byte
		change     func(*Options)
	}{
		{"a.checkpoint: not a Fram checkpoint", nil, nil},
		{"a.checkpoint: truncated in its header", good[:10], nil},
		{"a.checkpoint: truncated or corrupt", good[:len(good)/2], nil},
		{"a.checkpoint: truncated or corrupt", changed(len(good) / 2), nil},
		{"a.checkpoint: format version 3", changed(8), nil},
		{"its width is 128, not 256", good, func(o *Options) { o.Shape.Hidden = 256 }},
		{"its seed is 1, not 2", good, func(o *Options) { o.Seed = 2 }},
		{"already seen 512 samples", good, func(o *Options) { o.Samples = 1 }},
		{"other games", good, func(o *Options) { o.Files = []string{gamestest.File(t, slices.Concat(data, data))} }},
		{"test.games.gz: truncated", good, func(o *Options) { o.Files = []string{gamestest.File(t, data[:20])} }},
		{"test.games.gz: game 2: corrupt", good, withGames(&games.Game{Result: chess.Draw}, &games.Game{Moves: []uint8{99}, Result: chess.Draw})},
		{"no position in these games", good, withGames()},
		{"no position in these games", good, withGames(&games.Game{Moves: []uint8{0}, Scores: []int16{4000}, Result: chess.Draw})},
		{"learning rate is NaN", good, func(o *Options) { o.Rate = math.NaN() }},
		{"wrong shape", good, func(o *Options) { o.Initial = narrow }},
		{"missing", good, func(o *Options) { o.Network = filepath.Join(t.TempDir(), "missing", "a.nnue") }},
	} {
		o := base
		_ = os.WriteFile(base.Checkpoint, c.checkpoint, 0o600)
		o.Samples *= 2
		if c.change != nil {
			c.change(&o)
		}
		if _, err := Run(t.Context(), o); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
		if !bytes.Equal(contents(t, base.Checkpoint), c.checkpoint) {
			t.Errorf("%s: the checkpoint changed", c.want)
		}
	}
}

func TestSchedule(t *testing.T) {
	r := DefaultRecipe()
	r.Samples, r.Batch = 10_501, 1
	for step, want := range map[int64]float64{1: r.Rate / 500, 500: r.Rate, 5501: (r.Rate + r.FinalRate) / 2, 10_501: r.FinalRate} {
		if got := r.rate(step); math.Abs(got/want-1) > 1e-9 {
			t.Errorf("step %d has rate %v, want %v", step, got, want)
		}
	}
}

func TestSampleSize(t *testing.T) {
	if size := unsafe.Sizeof(Sample{}); size != sampleBytes {
		t.Errorf("a sample takes %d bytes", size)
	}
}

func TestCurve(t *testing.T) {
	for _, c := range []struct {
		points []Point
		lines  []string
	}{
		{[]Point{{Samples: 1, Training: 0.01001}}, []string{"690.0,192.5"}},
		{[]Point{{3e6, 0, 0.5, 0.3}, {6e6, 0, 0.125, 0.125}}, []string{"385.0,40.0 690.0,325.9", "385.0,192.5 690.0,325.9"}},
	} {
		var picture struct {
			Lines []struct {
				Points string `xml:"points,attr"`
			} `xml:"g>polyline"`
		}
		svg := drawCurve(c.points)
		if err := xml.Unmarshal(svg, &picture); err != nil || bytes.Contains(svg, []byte("%!")) || len(picture.Lines) != len(c.lines) {
			t.Fatalf("error %v in\n%s", err, svg)
		}
		for i, line := range picture.Lines {
			if line.Points != c.lines[i] {
				t.Errorf("line %d is %q, want %q", i, line.Points, c.lines[i])
			}
		}
	}
}
