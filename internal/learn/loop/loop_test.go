package loop

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/gpuplay"
	"github.com/framchess/fram/internal/learn/gputrain"
	"github.com/framchess/fram/internal/learn/selfplay"
	"github.com/framchess/fram/internal/sys/cuda/cudatest"
)

func first(t *testing.T, seed uint64) *nnue.Network {
	n, err := FirstNetwork(nnue.Shape{Hidden: 128, OutputBuckets: 2, KingMap: [32]uint8{4: 1}}, seed)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestFirstNetworkCountsMaterial(t *testing.T) {
	for fen, pawns := range map[string]int{
		chess.StartFEN:                      0,
		"4k3/8/8/8/8/8/K6P/8 w - - 0 1":     1,
		"3qk3/8/8/8/8/8/8/R3K2N w - - 0 1":  -1,
		"rn2k3/8/8/8/8/8/P7/4K3 b - - 0 1":  7,
		"qq2k2r/8/8/8/8/8/P7/4K3 w - - 0 1": -22,
	} {
		p := chess.MustParseFEN(fen)
		if got := first(t, 1).Evaluate(&p); max(got-150*pawns, 150*pawns-got) > max(pawns, -pawns) {
			t.Errorf("%s scores %d", fen, got)
		}
	}
}

func TestRunLearnsAndResumes(t *testing.T) {
	for _, device := range []string{"cpu", "gpu"} {
		t.Run(device, func(t *testing.T) {
			var log []Generation
			o := Options{
				Job: selfplay.Job{Openings: selfplay.Openings{RandomPlies: 8}, Network: first(t, 1), Nodes: 5, Shards: 1},
				Dir: t.TempDir(), Time: time.Hour, Generations: 2, Games: 2, Window: 1000, Reuse: 1, Batch: 256, Rate: 0.2, ResultWeight: 0.5, Threads: 2,
				OnStart: func(string, int) {}, OnPlay: func(selfplay.Report) {},
				OnGeneration: func(g Generation) error { log = append(log, g); return nil },
			}
			if device == "gpu" {
				if testing.Short() {
					t.Skip("emulates a GPU")
				}
				o.GPU = cudatest.Open(t, gpuplay.Source, gputrain.Source)
			}
			if _, err := Run(t.Context(), o); err != nil {
				t.Fatal(err)
			}
			o.Generations = 1
			last, err := Run(t.Context(), o)
			if err != nil {
				t.Fatal(err)
			}
			for i, g := range log {
				if g.Number != i+1 || g.Games < 2 || g.Samples == 0 || !(g.Loss > 0 && g.Loss < 0.25) {
					t.Errorf("generation %d: %+v", i+1, g)
				}
			}
			saved, err := nnue.Load(filepath.Join(o.Dir, "latest.nnue"))
			if len(log) != 3 || err != nil || !reflect.DeepEqual(saved, last) || reflect.DeepEqual(last.OutputWeights, o.Network.OutputWeights) {
				t.Errorf("after %d generations the network is unsaved or unchanged; %v", len(log), err)
			}

			o.Time = time.Nanosecond
			if _, err := Run(t.Context(), o); err == nil || !strings.Contains(err.Error(), "no game ended") {
				t.Errorf("no time gave %v", err)
			}
			o.Network = first(t, 2)
			if _, err := Run(t.Context(), o); err == nil || !strings.Contains(err.Error(), "another network") {
				t.Errorf("another network gave %v", err)
			}
		})
	}
}
