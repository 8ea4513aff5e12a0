package loop

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/gpuplay"
	"github.com/framchess/fram/internal/learn/gputrain"
	"github.com/framchess/fram/internal/learn/machine"
	"github.com/framchess/fram/internal/learn/selfplay"
	"github.com/framchess/fram/internal/sys/cuda"
	"github.com/framchess/fram/internal/sys/cuda/cudatest"
	"github.com/framchess/fram/internal/sys/device"
	"github.com/framchess/fram/internal/sys/shard"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func first(seed uint64) *nnue.Network {
	return must(FirstNetwork(nnue.Shape{Hidden: 128, OutputBuckets: 2, KingMap: [32]uint8{4: 1}, Relations: nnue.Attacks | nnue.PawnPairs}, seed))
}

func tiny(t *testing.T) Options {
	openings := selfplay.Openings{{Kind: selfplay.Standard, RandomPlies: 8}}
	return Options{
		Job:     selfplay.Job{Openings: openings, Network: first(1), Nodes: 5, Shard: shard.Whole()},
		Machine: machine.Options{Device: device.CPU, Threads: 2},
		Dir:     t.TempDir(),
		Time:    time.Hour, Generations: 1, Games: 2,
		Window: 1000, Reuse: 1, Batch: 256, Rate: 0.2, ResultWeight: 0.5, Dropout: 0.1,
	}
}

// transcript returns the results and the progress together.
func transcript(t *testing.T, o Options) (string, error) {
	var text strings.Builder
	err := Run(t.Context(), o, &text, &text)
	return text.String(), err
}

func mustSay(t *testing.T, o Options, wanted ...string) {
	t.Helper()
	text, err := transcript(t, o)
	text += fmt.Sprint("error: ", err)
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Fatalf("no %q in\n%s", want, text)
		}
	}
}

const noError = "error: <nil>"

func same(dir, a, b string) bool {
	return bytes.Equal(must(os.ReadFile(filepath.Join(dir, a))), must(os.ReadFile(filepath.Join(dir, b))))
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
		if got := first(1).Evaluate(&p); max(got-150*pawns, 150*pawns-got) > max(pawns, -pawns) {
			t.Errorf("%s scores %d", fen, got)
		}
	}
}

func TestRunLearnsAndResumes(t *testing.T) {
	for _, choice := range []device.Choice{device.CPU, device.GPU} {
		t.Run(choice.String(), func(t *testing.T) {
			o := tiny(t)
			o.Machine.Device = choice
			o.Generations = 2
			wanted := []string{"generation 3: ", noError}
			if choice == device.GPU {
				if testing.Short() {
					t.Skip("emulates a GPU")
				}
				t.Setenv(cuda.LibraryVariable, cudatest.Library(t, gpuplay.Source, gputrain.Source))
				wanted = append(wanted, "unfinished games")
			}
			mustSay(t, o, "generation 1: ", "generation 2: ", noError)
			o.Generations = 1
			mustSay(t, o, wanted...)
			if !same(o.Dir, latestFile, generationFile(3)) || same(o.Dir, latestFile, generationFile(0)) {
				t.Error("the network is unsaved or unchanged")
			}
			if slices.Max(must(nnue.Load(filepath.Join(o.Dir, latestFile))).RelationWeights) == 0 {
				t.Error("no relation has learnt")
			}
			if !same(o.Dir, bestFile, generationFile(0)) {
				t.Error("a network became the best without a match")
			}

			o.Time = time.Nanosecond
			mustSay(t, o, "no game ended")
			o.Network = first(2)
			mustSay(t, o, "another network")
		})
	}
}

func TestLatestStaysIfAGenerationCannotBeSaved(t *testing.T) {
	f := must(openFolder(t.TempDir(), first(1), io.Discard, io.Discard))
	must(0, f.settle())
	must(0, os.MkdirAll(filepath.Join(f.path(generationFile(1)), "in the way"), 0o777))
	if err := f.add(first(2)); err == nil || f.number != 0 || !same(f.dir, latestFile, generationFile(0)) {
		t.Errorf("generation %d is the latest; error %v", f.number, err)
	}
}

func TestAKillBetweenTwoFilesLosesNoGeneration(t *testing.T) {
	o := tiny(t)
	mustSay(t, o, noError)
	must(0, copyFile(filepath.Join(o.Dir, latestFile), filepath.Join(o.Dir, generationFile(0))))
	o.Time = time.Nanosecond
	mustSay(t, o, "from generation 1 ")
	if !same(o.Dir, latestFile, generationFile(1)) {
		t.Error("latest.nnue was not mended")
	}
}

func TestPiecesGoOnFromWhatWasHandedBack(t *testing.T) {
	o := tiny(t)
	o.Pieces = 2
	o.MatchGames = 2
	for piece := 1; piece <= o.Pieces; piece++ {
		o.HandBack = t.TempDir()
		mustSay(t, o, fmt.Sprintf("generation %d: ", piece), " Elo ", "still generation 0", fmt.Sprintf("piece %d of 2", piece), noError)
		o.Dir = o.HandBack
	}
	o.HandBack = ""
	mustSay(t, o, "all 2 pieces are done", noError)
	if best := must(nnue.Load(filepath.Join(o.Dir, bestFile))); must(digestOf(best)) != must(digestOf(o.Network)) {
		t.Error("the best network changed on the strength of two games")
	}
	if files := must(filepath.Glob(filepath.Join(o.Dir, gamesFolder, "*.games.gz"))); len(files) != 2 {
		t.Errorf("the copy has the games %v", files)
	}

	must(0, os.WriteFile(filepath.Join(o.Dir, stateFile), []byte(`{"version": 2}`), 0o600))
	mustSay(t, o, "format version 2")
}

func TestTheRateFallsOnceOverAllPieces(t *testing.T) {
	o := &Options{Time: 30 * time.Minute, Pieces: 3}
	began := time.Now()
	first := newSchedule(o, 0, began)
	second := newSchedule(o, 1, began)
	last := newSchedule(o, 2, began)
	if first.rate(0) != 1 || first.rate(1) != second.rate(0) || math.Abs(last.rate(1)-finalRate) > 1e-9 {
		t.Errorf("the rates are %v, %v, %v and %v", first.rate(0), first.rate(1), second.rate(0), last.rate(1))
	}
	ctx, stop := last.until(t.Context(), matchEnds)
	defer stop()
	if end, _ := ctx.Deadline(); end.Before(last.endOfPlay()) || end.Sub(began) >= 10*time.Minute {
		t.Errorf("a piece's match ends after %v", end.Sub(began))
	}
}

func TestOnlyAStrongerNetworkBecomesTheBest(t *testing.T) {
	for _, c := range []struct {
		score selfplay.Score
		want  bool
	}{
		{selfplay.Score{}, false},
		{selfplay.Score{Wins: 20, Pairs: [5]int{4: 10}}, false},
		{selfplay.Score{Draws: 200, Pairs: [5]int{2: 100}}, false},
		{selfplay.Score{Wins: 52, Draws: 100, Losses: 48, Pairs: [5]int{4, 20, 50, 20, 6}}, false},
		{selfplay.Score{Wins: 80, Draws: 80, Losses: 40, Pairs: [5]int{5, 10, 40, 30, 15}}, true},
	} {
		if proves(c.score) != c.want {
			t.Errorf("%+v proves it: %v", c.score, !c.want)
		}
	}

	if testing.Short() {
		t.Skip("plays two matches")
	}
	blind := must(nnue.NewNetwork(first(1).Shape))
	r := &run{Options: tiny(t)}
	r.Nodes = 30
	r.MatchGames = minProofGames
	r.folder = must(openFolder(r.Dir, blind, io.Discard, io.Discard))
	must(0, r.folder.settle())
	for _, challenger := range []*nnue.Network{nnue.Default(), blind} {
		must(0, r.folder.add(challenger))
		must(0, r.challenge(t.Context()))
		if r.folder.Best != 1 || !same(r.Dir, bestFile, generationFile(1)) {
			t.Fatalf("after generation %d, the best is %d", r.folder.number, r.folder.Best)
		}
	}
}

func TestACopyKeepsToItsLimits(t *testing.T) {
	dir := t.TempDir()
	sized := func(mebibytes ...int64) (paths []string) {
		for _, size := range mebibytes {
			file := must(os.CreateTemp(dir, ""))
			must(0, file.Truncate(size<<20))
			must(0, file.Close())
			paths = append(paths, file.Name())
		}
		return paths
	}
	wanted := append([]string{filepath.Join(dir, "absent")}, sized(17, 16, 16, 2, 1, 0, 0, 0)...)
	if files, total := chooseFiles(sized(15, 15, 0), wanted); len(files) != maxCopyFiles || total != maxCopyBytes {
		t.Errorf("%d files of %d MiB", len(files), total>>20)
	}
}
