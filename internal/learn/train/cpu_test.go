package train

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/learn/games/gamestest"
)

const testResultWeight = 0.3

func testShapes() []nnue.Shape {
	bucketed := nnue.Shape{Hidden: 384, OutputBuckets: 3}
	for i := range bucketed.KingMap {
		bucketed.KingMap[i] = uint8(i % 3)
	}
	related := bucketed
	related.Hidden = 128
	related.Relations = nnue.Attacks | nnue.PawnPairs
	return []nnue.Shape{{Hidden: 128, OutputBuckets: 8}, bucketed, related}
}

// testSamples returns count positions of random games, both unpacked and packed.
func testSamples(t testing.TB, count int) (plies []games.Ply, samples []Sample) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, g := range gamestest.Random(t, 1, count/8+8) {
		_, _ = g.Replay(func(ply *games.Ply) {
			if s, ok := NewSample(ply); ok && random.IntN(8) == 0 {
				plies, samples = append(plies, *ply), append(samples, s)
			}
		})
	}
	return plies[:count], samples[:count]
}

// roughModel has units on both sides of both clips, and weights that fixed point holds exactly.
func roughModel(shape nnue.Shape) *Model {
	m, random := emptyModel(shape), rand.New(rand.NewPCG(3, 4))
	for i := range m.Weights {
		m.Weights[i] = float32(random.IntN(801)-400) / packedUnit
	}
	return m
}

// definedRows lists a side's pieces and then its relations, as Layout numbers them.
func definedRows(shape *nnue.Shape, p *chess.Position, side chess.Color) (rows []int) {
	view := shape.ViewOf(side, p.King(side))
	for square, piece := range p.All() {
		rows = append(rows, view.Row(piece, square))
	}
	for _, row := range shape.Relations.Define(p, view) {
		rows = append(rows, shape.PieceRows()+row)
	}
	return rows
}

// definedLoss is the mean loss by the network's definition, in float64 and from unpacked positions.
func definedLoss(shape *nnue.Shape, weights []float64, plies []games.Ply) (loss float64) {
	l, logistic := LayoutOf(shape), func(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
	row := func(i int) []float64 { return weights[i*shape.Hidden:][:shape.Hidden] }
	factors := Factors(shape)
	for _, ply := range plies {
		p := &ply.Position
		bucket := shape.OutputBucket(p.Occupied().Count())
		output := row(l.OutputBias)[bucket]
		for i, side := range []chess.Color{p.Turn(), p.Turn().Other()} {
			accumulator := slices.Clone(row(l.Bias))
			for _, input := range definedRows(shape, p, side) {
				rows := []int{input}
				if factors[input] != NoFactor {
					rows = append(rows, factors[input])
				}
				for _, r := range rows {
					for j, w := range row(r) {
						accumulator[j] += w
					}
				}
			}
			for j, w := range row(l.Output + 2*bucket + i) {
				// The nudge keeps differences off the corner at exactly 1, where the trainer takes no slope.
				a := min(max(accumulator[j]+1e-6, 0), 1)
				output += a * a * w
			}
		}
		if p.Turn() == chess.Black {
			output = -output
		}
		miss := logistic(output) - testResultWeight*ply.WhitePoints() - (1-testResultWeight)*logistic(float64(ply.Score)/400)
		loss += miss * miss / float64(len(plies))
	}
	return loss
}

// gradientOf reads the gradient from the optimiser's first step.
func gradientOf(m *Model, k kernels, threads int, samples []Sample) (gradient []float32, loss float64) {
	d, after := newCPU(m, len(samples), threads, k), emptyModel(m.Shape)
	_ = d.Step(samples, Update{ResultWeight: testResultWeight, Keep: 1})
	_ = d.Store(after)
	for i := range after.Mean {
		after.Mean[i] /= 1 - Beta1
	}
	loss, _ = d.TakeLoss()
	return after.Mean, loss / float64(len(samples))
}

// distance returns the length of got-want as a share of want's.
func distance(got, want []float32) float64 {
	var miss, size float64
	for i := range want {
		miss += math.Pow(float64(got[i]-want[i]), 2)
		size += math.Pow(float64(want[i]), 2)
	}
	return math.Sqrt(miss / size)
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	plies, samples := testSamples(t, 24)
	trials := 24
	if testing.Short() {
		trials = 6
	}
	for _, shape := range testShapes() {
		m, l := roughModel(shape), LayoutOf(&shape)
		random := rand.New(rand.NewPCG(5, 6))
		weights := make([]float64, len(m.Weights))
		for i, w := range m.Weights {
			weights[i] = float64(w)
		}
		gradient, loss := gradientOf(m, availableKernels()[0], 2, samples)
		if want := definedLoss(&shape, weights, plies); math.Abs(loss/want-1) > 1e-4 {
			t.Errorf("the loss is %v, want %v", loss, want)
		}
		// Places are chosen from the samples, not from the gradient, so that one wrongly left at 0 shows.
		for _, kind := range []string{"input", "shared", "bias", "output", "output bias"} {
			var got, want []float32
			for i := 0; i < trials && (kind != "shared" || l.HasShared()); i++ {
				p := &plies[random.IntN(len(plies))].Position
				rows := definedRows(&shape, p, chess.Color(i%2))
				input := rows[random.IntN(len(rows))]
				bucket := shape.OutputBucket(p.Occupied().Count())
				column := random.IntN(shape.Hidden)
				at := map[string]int{
					"input":       input*shape.Hidden + column,
					"shared":      Factors(&shape)[input]*shape.Hidden + column,
					"bias":        l.Bias*shape.Hidden + column,
					"output":      (l.Output+2*bucket+i%2)*shape.Hidden + column,
					"output bias": l.OutputBias*shape.Hidden + bucket,
				}[kind]
				const h = 1e-7
				weights[at] += h
				above := definedLoss(&shape, weights, plies)
				weights[at] -= 2 * h
				below := definedLoss(&shape, weights, plies)
				weights[at] = float64(m.Weights[at])
				got, want = append(got, gradient[at]), append(want, float32((above-below)/(2*h)))
			}
			// A slope in 16 bits is within 0.4% of the truth.
			if miss := distance(got, want); len(got) > 0 && !(miss < 0.006) {
				t.Errorf("width %d, %s weights: off by %.2g\ngot  %v\nwant %v", shape.Hidden, kind, miss, got, want)
			}
		}
	}
}

func TestKernelsAndThreadsAgree(t *testing.T) {
	_, samples := testSamples(t, tileSamples+37)
	samples = slices.Repeat(samples, forwardTiles+1)
	if testing.Short() {
		samples = samples[:20]
	}
	all := availableKernels()
	for _, shape := range testShapes() {
		m := NewModel(shape, 1)
		for i, w := range roughModel(shape).Weights {
			m.Weights[i] += w
		}
		want, wantLoss := gradientOf(m, all[len(all)-1], 2, samples)
		for _, k := range all {
			got, loss := gradientOf(m, k, 1, samples)
			if miss := distance(got, want); !(miss < 1e-4) || math.Abs(loss/wantLoss-1) > 1e-6 {
				t.Errorf("%s: the gradient is off by %.2g; loss %v, want %v", k.name, miss, loss, wantLoss)
			}
			if again, _ := gradientOf(m, k, 5, samples); !slices.Equal(again, got) {
				t.Errorf("%s: the gradient depends on the number of threads", k.name)
			}
		}
	}
}

func TestGradientAddsUpOverTiles(t *testing.T) {
	_, samples := testSamples(t, 100)
	m, k := roughModel(testShapes()[0]), availableKernels()[0]
	want, _ := gradientOf(m, k, 1, samples)
	got, _ := gradientOf(m, k, 2, slices.Repeat(samples, 64))
	if miss := distance(got, want); !(miss < 1e-4) {
		t.Errorf("repeating a batch moved its mean gradient by %.2g", miss)
	}
}

func TestAdamWFollowsItsDefinition(t *testing.T) {
	recipe := DefaultRecipe()
	recipe.Samples, recipe.Batch = 30, 1
	recipe.Rate, recipe.Decay = 0.1, 0.2
	for _, k := range availableKernels() {
		random := rand.New(rand.NewPCG(7, 8))
		weights, gradient := make([]strip, 2), make([]strip, 2)
		mean, square := make([]strip, 2), make([]strip, 2)
		var w, m, v [2 * stripWidth]float64
		for step := 1.0; step <= 30; step++ {
			rate := recipe.rate(int64(step))
			for i := range w {
				g := random.NormFloat64() + float64(i%5-2)
				gradient[i/stripWidth][i%stripWidth] = float32(g)
				m[i], v[i] = 0.9*m[i]+0.1*g, 0.999*v[i]+0.001*g*g
				w[i] -= rate * (0.2*w[i] + m[i]/(1-math.Pow(0.9, step))/math.Sqrt(v[i]/(1-math.Pow(0.999, step))))
				w[i] = min(max(w[i], -1), 1)
			}
			k.adamW(weights, mean, square, gradient, adamConstants(recipe.update(int64(step)), 1))
		}
		for i, want := range w {
			if got := weights[i/stripWidth][i%stripWidth]; math.Abs(float64(got)-want) > 1e-4 {
				t.Fatalf("%s: weight %d is %v, want %v", k.name, i, got, want)
			}
		}
		if slices.Max(w[:]) != 1 || gradient[1] != (strip{}) {
			t.Errorf("%s: no weight met its limit, or the gradient was not cleared", k.name)
		}
	}
}

func TestWeightsStayWithinTheEngineLimits(t *testing.T) {
	_, samples := testSamples(t, 50)
	m := NewModel(testShapes()[1], 1)
	d := newCPU(m, len(samples), 2, availableKernels()[0])
	_ = d.Step(samples, Update{Rate: 100, Keep: 1})
	_ = d.Store(m)
	n, _ := m.Quantise()
	if _, err := n.Encode(); err != nil || slices.Max(n.OutputWeights) != nnue.MaxOutputWeight {
		t.Errorf("the largest output weight is %d; error %v", slices.Max(n.OutputWeights), err)
	}
	if largest := int(max(slices.Max(n.InputWeights), -slices.Min(n.InputWeights))); largest < 900 || largest*(maxPieces+1) > math.MaxInt16 {
		t.Errorf("the largest input weight is %d", largest)
	}
}

func TestQuantisedNetworkAgreesWithTheModel(t *testing.T) {
	plies, samples := testSamples(t, 100)
	for _, shape := range testShapes() {
		n, _ := roughModel(shape).Quantise()
		m := ModelOf(n)
		if again, _ := m.Quantise(); !slices.Equal(again.InputWeights, n.InputWeights) || !slices.Equal(again.RelationWeights, n.RelationWeights) || !slices.Equal(again.OutputBias, n.OutputBias) {
			t.Error("a network changed on its way through a model")
		}
		for name, c := range map[string]struct {
			model *Model
			limit float64
		}{"its own model": {m, 2}, "the original": {roughModel(shape), 40}} {
			d := newCPU(c.model, 1, 1, availableKernels()[0])
			for i := range samples {
				d.forward(samples[i:i+1], Update{})
				exact := float64(d.output(0, shape.OutputBucket(int(samples[i].Count)))) * nnue.Scale
				if got := n.Evaluate(&plies[i].Position); math.Abs(float64(got)-exact) > c.limit {
					t.Fatalf("%v scores %d, but %.1f in %s", plies[i].Position, got, exact, name)
				}
			}
		}
	}
}

func BenchmarkStep(b *testing.B) {
	recipe := DefaultRecipe()
	_, samples := testSamples(b, recipe.Batch)
	for _, k := range availableKernels() {
		b.Run(k.name, func(b *testing.B) {
			d := newCPU(NewModel(recipe.Shape, 1), len(samples), 1, k)
			for b.Loop() {
				_ = d.Step(samples, recipe.update(warmUpSteps))
			}
			b.ReportMetric(float64(b.N*len(samples))/b.Elapsed().Seconds(), "samples/s")
		})
	}
}
