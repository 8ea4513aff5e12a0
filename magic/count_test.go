package magic

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/framchess/fram/magic/internal/scan"
)

func TestCountMatchesTheVerifier(t *testing.T) {
	shard := Shard{12345, 1 << 19}
	got := must(must(Sliders{Scheme: FoldXor}.Target("e4:file", 0)).Count(t.Context(), Options{Shard: shard}))
	all := sights(8, 8, 28, "file")
	first, count := shard.part(1 << 32)
	var valid, odd uint64
	for m := first; m < first+count; m++ {
		if clash(FoldXor, Lookup{Mask: Hex(blocking(all)), Multiplier: Hex(m), Shift: 26}, all) == nil {
			valid, odd = valid+1, odd+m&1
		}
	}
	if valid == 0 || got.Valid != valid || got.Ones[0] != odd || got.Tried != count {
		t.Errorf("got %+v, want %d valid, %d of them odd", got, valid, odd)
	}
}

func TestSparseShardsAddUp(t *testing.T) {
	target := must(Sliders{Scheme: White}.Target("c1:bishop", 12))
	whole := must(target.Sparse(t.Context(), 3, 1e5, Options{}))
	var shards []*Census
	for _, i := range []int{2, 0, 1} {
		shards = append(shards, must(target.Sparse(t.Context(), 3, 1e5, Options{Shard: Shard{i, 3}})))
	}
	if whole.Tried != 64+2016+41664 || whole.Valid == 0 || !reflect.DeepEqual(must(MergeCensuses(shards)), whole) {
		t.Errorf("the shards do not add up to %d valid of %d", whole.Valid, whole.Tried)
	}
	_, err := MergeCensuses(shards[:2])
	wantError(t, err, "1/3 is missing")
	_, err = MergeCensuses(append(shards, shards[0]))
	wantError(t, err, "2/3 is there twice")
}

// The populations include the known counts for a1's long diagonal and a1's file.
func TestIntervalsCover(t *testing.T) {
	const trials = 400
	r := scan.Random(4)
	for _, c := range []struct{ n, draws int }{{349_216, 2000}, {558_212, 20000}, {1000, 3000}, {300, 100}, {349_216, 300}} {
		covered, drawn := 0, make([]uint16, c.n)
		for trial := range uint16(trials) {
			distinct := 0
			for range c.draws {
				if i := r.Below(c.n); drawn[i] != trial+1 {
					drawn[i] = trial + 1
					distinct++
				}
			}
			if i := recapture(float64(c.draws), float64(distinct)); i.Low <= float64(c.n) && (i.High == 0 || float64(c.n) <= i.High) {
				covered++
			}
		}
		t.Logf("%d draws from %d: covered %d times in %d", c.draws, c.n, covered, trials)
		// With only a repeat or two to go on, an honest interval must cover more than it claims.
		if covered < trials*92/100 || c.draws >= 3000 && covered > trials*98/100 {
			t.Errorf("%d draws from %d: covered %d times in %d", c.draws, c.n, covered, trials)
		}
	}
	if i := recapture(1000, 1000); i.High != 0 || i.Best != 0 || i.Low < 1e5 {
		t.Errorf("no repeats gave %+v", i)
	}
}

func TestEstimateCoversAnExactCount(t *testing.T) {
	target := must(Sliders{Scheme: White}.Target("c1:bishop", 0))
	exact := float64(must(target.Sparse(t.Context(), 4, 0, Options{})).Valid - must(target.Sparse(t.Context(), 3, 0, Options{})).Valid)
	e := must(target.Estimate(t.Context(), 4, Options{Rounds: 1, Threads: 1})).Estimate
	for _, i := range []Interval{e.Recapture, e.Rate} {
		if exact < i.Low || exact > i.High || i.High > 1.3*i.Low {
			t.Errorf("%+v for a count of %v", i, exact)
		}
	}
}

func TestCensusResumes(t *testing.T) {
	line := must(Sliders{Scheme: FoldXor}.Target("e4:file", 0))
	bishop := must(Sliders{Scheme: White}.Target("c1:bishop", 0))
	for name, take := range map[string]func(context.Context, Options) (*Census, error){
		"count": func(ctx context.Context, o Options) (*Census, error) {
			o.Shard = Shard{77, 1024}
			return line.Count(ctx, o)
		},
		"sparse":   func(ctx context.Context, o Options) (*Census, error) { return bishop.Sparse(ctx, 4, 50, o) },
		"estimate": func(ctx context.Context, o Options) (*Census, error) { return bishop.Estimate(ctx, 5, o) },
	} {
		o := Options{Threads: 1, Rounds: 3}
		whole := must(take(t.Context(), o))
		o.Checkpoint = filepath.Join(t.TempDir(), "store")
		// Each run is interrupted after one chunk, so without resuming none would finish.
		var got *Census
		runs := 0
		for ; got == nil && runs < 9; runs++ {
			ctx, cancel := context.WithCancel(t.Context())
			o.Progress = func(float64, string) { cancel() }
			got, _ = take(ctx, o)
			cancel()
		}
		if runs < 3 || whole.Valid == 0 || !reflect.DeepEqual(got, whole) {
			t.Errorf("%s in %d runs: %+v, want %+v", name, runs, got, whole)
		}
		if _, err := os.Stat(o.Checkpoint); !errors.Is(err, os.ErrNotExist) {
			t.Errorf("%s left its checkpoint behind", name)
		}
	}
}
