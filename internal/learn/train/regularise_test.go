package train

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/framchess/fram/internal/eval/nnue"
)

func TestDropoutHidesItsShareOfRelations(t *testing.T) {
	_, samples := testSamples(t, 300)
	shape := testShapes()[2]
	count := func(d Dropout) (pieces, relations int, rows []uint16) {
		var tile tile
		tile.index(&shape, 0, samples, d)
		for _, row := range tile.rows {
			if int(row) < shape.PieceRows() {
				pieces++
			} else {
				relations++
			}
		}
		return pieces, relations, tile.rows
	}
	allPieces, allRelations, _ := count(Dropout{})
	pieces, relations, rows := count(Dropout{Share: 0.25, Seed: 1})
	if kept := float64(relations) / float64(allRelations); pieces != allPieces || math.Abs(kept-0.75) > 0.02 {
		t.Errorf("kept %d of %d pieces, and %.3f of the relations", pieces, allPieces, kept)
	}
	if _, _, others := count(Dropout{Share: 0.25, Seed: 2}); slices.Equal(others, rows) {
		t.Error("two steps hid the same relations")
	}
}

func TestRelationDecayShrinksOnlyRelations(t *testing.T) {
	_, samples := testSamples(t, 10)
	m := roughModel(testShapes()[2])
	before, l := slices.Clone(m.Weights), LayoutOf(&m.Shape)
	d := newCPU(m, len(samples), 1, availableKernels()[0])
	_ = d.Step(samples, Update{Keep: 1, RelationShrink: 0.5})
	_ = d.Store(m)
	for i, want := range before {
		if row := i / m.Hidden; row >= l.Relations && row < l.Shared {
			want /= 2
		}
		if m.Weights[i] != want {
			t.Fatalf("row %d has %v, want %v", i/m.Hidden, m.Weights[i], want)
		}
	}
}

func TestAverageIsTheMeanOfItsSnapshots(t *testing.T) {
	recipe := Recipe{Samples: 200, Batch: 1, Average: 0.4}
	var a average
	for step := int64(1); step <= 200; step++ {
		if recipe.takesSnapshot(step) {
			a.add(&Model{Weights: []float32{float32(step)}})
		}
	}
	if got := a.apply(&Model{}).Weights[0]; got != (136+168+200)/3 {
		t.Errorf("the mean of %d snapshots is %v", a.Snapshots, got)
	}
}

func TestPhaseTiltThinsOneEndOfTheGame(t *testing.T) {
	for _, c := range []struct {
		tilt   float64
		pieces uint8
		want   float64
	}{{0.6, 2, 0.4}, {0.6, 17, 0.7}, {0.6, 32, 1}, {-0.6, 2, 1}, {-0.6, 32, 0.4}} {
		samples := make([]Sample, 10_000)
		for i := range samples {
			samples[i] = Sample{Occupied: uint64(i), Count: c.pieces}
		}
		if got := float64(thin(samples, c.tilt, 1)) / 10_000; math.Abs(got-c.want) > 0.02 {
			t.Errorf("a tilt of %v keeps %v of the samples with %d pieces, want %v", c.tilt, got, c.pieces, c.want)
		}
	}
}

func TestTeacherMixesExpectedResults(t *testing.T) {
	plies, samples := testSamples(t, 50)
	network, _ := roughModel(testShapes()[2]).Quantise()
	relabelled := slices.Clone(samples)
	if err := newTeacher(network, 0.25).relabel(relabelled); err != nil {
		t.Fatal(err)
	}
	for i, s := range relabelled {
		want := 0.75*expectedResult(int(samples[i].Score)) + 0.25*expectedResult(network.Evaluate(&plies[i].Position))
		if got := expectedResult(int(s.Score)); math.Abs(got-want) > 1e-3 {
			t.Fatalf("%v: the target is %v, want %v", plies[i].Position, got, want)
		}
	}
}

func TestRunWithEveryRegulariserResumes(t *testing.T) {
	teacher, _ := roughModel(testShapes()[0]).Quantise()
	newRun := func() Options {
		o := smallRun(t, 2*averageEvery)
		o.Shape.Relations = nnue.PawnPairs
		o.Dropout, o.Average = 0.2, 0.9
		o.Teacher, o.TeacherWeight = teacher, 0.5
		o.PhaseTilt = 0.5
		o.PointSamples = o.Samples
		return o
	}
	want := mustRun(t, newRun()).Network

	o := newRun()
	ctx, interrupt := context.WithCancel(t.Context())
	o.OnStep = func(samples int64) {
		if samples == (averageEvery+3)*int64(o.Batch) {
			interrupt()
		}
	}
	if _, err := Run(ctx, o); !errors.Is(err, context.Canceled) {
		t.Fatalf("the interrupted run returned %v", err)
	}

	other := o
	other.Teacher, _ = NewModel(teacher.Shape, 1).Quantise()
	if _, err := Run(t.Context(), other); err == nil || !strings.Contains(err.Error(), "another teacher") {
		t.Errorf("with another teacher: %v", err)
	}
	got := mustRun(t, o).Network
	if !slices.Equal(got.RelationWeights, want.RelationWeights) || !slices.Equal(got.InputWeights, want.InputWeights) {
		t.Error("the resumed run gave another network")
	}
}
