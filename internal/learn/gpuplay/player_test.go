package gpuplay

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/learn/selfplay"
	"github.com/framchess/fram/internal/learn/train"
	"github.com/framchess/fram/internal/sys/cuda"
	"github.com/framchess/fram/internal/sys/cuda/cudatest"
	"github.com/framchess/fram/internal/sys/testenv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func playAll(d *cuda.Device, o Options, openings selfplay.Openings, count int64) ([]*games.Game, error) {
	return playWith(nnue.Default(), d, o, openings, count)
}

func playWith(n *nnue.Network, d *cuda.Device, o Options, openings selfplay.Openings, count int64) (played []*games.Game, err error) {
	o.Shape = n.Shape
	p := must(NewPlayer(d, o))
	defer func() { _ = p.Close() }()
	err = p.Play(context.Background(), n, selfplay.NewSource(openings, [32]byte{}, count), func(r selfplay.Report) error {
		played = append(played, r.Games...)
		return nil
	})
	return played, err
}

func TestFoldTableIsTheShippedOne(t *testing.T) {
	if !bytes.Equal(foldJSON, must(os.ReadFile("../../../attack/fold/table.json"))) {
		t.Error("fold.json is stale: copy attack/fold/table.json over it, as go generate does")
	}
	if _, err := buildTables(bytes.Replace(foldJSON, []byte(`"multiplier":"0x`), []byte(`"multiplier":"0x0","x":"`), 1)); err == nil {
		t.Error("a multiplier of 0 was accepted")
	}
}

func TestPublishedPerft(t *testing.T) {
	p := must(NewProbe(cudatest.Open(t, Source)))
	for fen, want := range map[string]uint64{
		chess.StartFEN: 197281,
		"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1": 4085603,
		"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1":                            43238,
		"r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1":     422333,
		"bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9":    326672,
	} {
		for _, s := range []Sliders{Fold, Hyperbola} {
			if got := must(p.Perft(s, []chess.Position{chess.MustParseFEN(fen)}, 4))[0]; got != want {
				t.Errorf("%s by %s: %d, want %d", fen, s, got, want)
			}
		}
	}
}

func TestPerftSuites(t *testing.T) {
	p := must(NewProbe(cudatest.Open(t, Source)))
	for _, name := range []string{"standard", "fischer"} {
		var positions []chess.Position
		var want []uint64
		for line := range strings.Lines(string(must(os.ReadFile(testenv.Shared(t, "data/perft/"+name+".epd"))))) {
			fen, counts, _ := strings.Cut(line, ";")
			var count uint64
			_, rest, found := strings.Cut(counts, "D3 ")
			if position, err := chess.ParseFEN(strings.TrimSpace(fen)); err == nil && found {
				must(fmt.Sscanf(rest, "%d", &count))
				positions, want = append(positions, position), append(want, count)
			}
		}
		if got := must(p.Perft(Fold, positions, 3)); len(got) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s: some of %d counts differ", name, len(want))
		}
	}
}

func TestSearchFindsTheMove(t *testing.T) {
	d := cudatest.Open(t, Source)
	for fen, want := range map[string]struct {
		move   string
		result chess.Result
	}{
		"r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w - - 1 1": {"Qd8+", chess.WhiteWins},
		"r7/8/8/8/8/6k1/8/7K b - - 99 80":                           {"Ra1#", chess.BlackWins},
		"7k/RR6/8/8/8/8/q6P/q5NK w - - 0 1":                         {"Rb8+", chess.WhiteWins},
		"4r1k1/5ppp/8/8/8/8/4R3/4R1K1 w - - 0 1":                    {"Rxe8#", chess.WhiteWins},
		"7k/8/8/8/8/8/6q1/7K w - - 0 1":                             {"Kxg2", chess.Draw},
		"6nb/5Ppk/6pp/8/8/8/8/K7 w - - 0 1":                         {"f8=N#", chess.WhiteWins},
	} {
		start, first := chess.MustParseFEN(fen), ""
		g := must(playAll(d, Options{Nodes: 1500, Games: 1}, must(selfplay.BookOf(0, start)), 1))[0]
		must(g.Replay(func(ply *games.Ply) { first = cmp.Or(first, ply.Position.SAN(ply.Move)) }))
		if g.Result != want.result || first != want.move {
			t.Errorf("%s: %s and %v, want %v", fen, first, g.Result, want)
		}
	}
}

func TestBothSlidersPlayTheSameGames(t *testing.T) {
	d := cudatest.Open(t, Source)
	var played [2][]*games.Game
	for i, s := range []Sliders{Fold, Hyperbola} {
		played[i] = must(playAll(d, Options{Nodes: 20, Games: 3, Sliders: s}, selfplay.Openings{{Kind: selfplay.Standard, RandomPlies: 8}}, 3))
	}
	if len(played[0]) != 3 || !reflect.DeepEqual(played[0], played[1]) {
		t.Error("the games differ")
	}
}

// Short endings, so that every thread plays several.
func endings() selfplay.Openings {
	return must(selfplay.BookOf(0, chess.MustParseFEN("7k/8/8/8/8/8/8/R6K w - - 92 80")))
}

func TestGamesFollowTheMemory(t *testing.T) {
	n := must(nnue.NewNetwork(nnue.Shape{Hidden: 128, OutputBuckets: 1, Relations: nnue.Attacks | nnue.PawnPairs}))
	t.Setenv("FRAM_STANDIN_MB", "5")
	t.Setenv("FRAM_STANDIN_UNITS", "2")
	d := cudatest.OpenStandIn(t, Source)
	p := must(NewPlayer(d, Options{Shape: n.Shape, Nodes: 100_000}))
	must(0, p.Close())
	if p.plan.slots <= p.plan.perBlock || p.plan.slots > 128 || p.plan.hashSize != minHash {
		t.Errorf("the plan for 5 MB is %+v", p.plan)
	}
	if played := must(playWith(n, d, Options{Nodes: 10}, endings(), 300)); len(played) != 300 {
		t.Errorf("%d games of 300", len(played))
	}
	if free, total, _ := d.Memory(); free != total {
		t.Errorf("%d bytes leaked", total-free)
	}
	_, err := NewPlayer(d, Options{Shape: nnue.Shape{Hidden: 4096, OutputBuckets: 1, KingMap: [32]uint8{31}}, Nodes: 10})
	if err == nil || !strings.Contains(err.Error(), "too little") {
		t.Errorf("a network too large for the card gave %v", err)
	}
}

func TestADriverErrorKeepsFinishedGames(t *testing.T) {
	t.Setenv("FRAM_STANDIN_LAUNCHES", "3") // the layout, forgetSums and one of play
	played, err := playAll(cudatest.OpenStandIn(t, Source), Options{Nodes: 10, Games: 32}, endings(), 300)
	if failure := new(*cuda.Error); !errors.As(err, failure) || len(played) < 32 {
		t.Errorf("%d games, and %v", len(played), err)
	}
}

func TestAWrongRecordIsRefused(t *testing.T) {
	o := &selfplay.Opening{Position: chess.Start()}
	for want, r := range map[string]*record{
		"illegal": {plies: 1, moves: [selfplay.MaxPlies]uint16{uint16(chess.NewMove(12, 36))}},
		"result":  {plies: 1, moves: [selfplay.MaxPlies]uint16{uint16(chess.NewMove(12, 28))}},
		"corrupt": {plies: 999},
	} {
		if _, err := r.finish(o, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOverflowingWeightsAreRefused(t *testing.T) {
	n := must(nnue.NewNetwork(nnue.Shape{Hidden: 128, OutputBuckets: 1}))
	n.InputWeights[5] = 1024
	_, err := must(NewProbe(cudatest.Open(t, Source))).Evaluate(n, []chess.Position{chess.Start()}, 1)
	if err == nil || !strings.Contains(err.Error(), "overflow") {
		t.Errorf("got %v", err)
	}
}

func TestRingWraps(t *testing.T) {
	a := cuda.Arena{Device: cudatest.Open(t, Source)}
	r := Ring{cuda.Make[train.Sample](&a, 2), cuda.Make[int64](&a, 1)}
	must(0, errors.Join(a.Err, r.Append([]train.Sample{{Score: 1}}), r.Append([]train.Sample{{Score: 2}, {Score: 3}})))
	if got := must(r.Samples.Read()); must(r.Written()) != 3 || got[0].Score != 3 || got[1].Score != 2 {
		t.Errorf("the ring holds %v", got)
	}
}

func TestRaceChoosesTheFaster(t *testing.T) {
	for _, faster := range []Sliders{Fold, Hyperbola} {
		var r race
		for range raceLaunches {
			r.note(map[bool]int64{true: 110, false: 100}[r.next() == faster], time.Second)
		}
		if r.winner != faster {
			t.Errorf("%s won, not %s", r.winner, faster)
		}
	}
}

func TestPausedGamesGoOnWithAllTheirSamples(t *testing.T) {
	const count = 5
	n := nnue.Default()
	p := must(NewPlayer(cudatest.Open(t, Source), Options{Shape: n.Shape, Nodes: 20, Games: count, Window: 10_000}))
	defer func() { _ = p.Close() }()
	openings := selfplay.Openings{{Kind: selfplay.Lopsided, RandomPlies: 2}}
	var positions, plies int64
	var samples []train.Sample
	play := func(source *selfplay.Source, interrupt bool) error {
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		return p.Play(ctx, n, source, func(r selfplay.Report) error {
			positions += r.Positions
			for _, g := range r.Games {
				plies += int64(len(g.Scores))
				samples = must(train.AppendSamples(samples, g, 0))
			}
			if interrupt {
				stop()
			}
			return nil
		})
	}
	path := filepath.Join(t.TempDir(), "unfinished")
	source := selfplay.NewSource(openings, [32]byte{}, count)
	if err := play(source, true); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	saved := must(source.Suspend(p, path))

	source = selfplay.NewSource(openings, [32]byte{}, int64(saved))
	must(source.Resume(path))
	must(0, play(source, false))
	if written := must(p.Ring.Written()); saved == 0 || plies != positions || written != int64(len(samples)) {
		t.Errorf("with %d games carried, %d of %d plies and %d of %d samples were kept", saved, plies, positions, written, len(samples))
	}
}

// The stand-in has Turing's 64 KiB of shared memory.
func TestLittleSharedMemoryCostsNoGames(t *testing.T) {
	c := must(load(cudatest.OpenStandIn(t, Source)))
	defer func() { _ = c.Close() }()
	plan := func(s Sliders, games int64) plan {
		return must(c.makePlan(Options{Shape: nnue.Default().Shape, Nodes: 10, Sliders: s, Games: games}))
	}
	for _, s := range []Sliders{"", Hyperbola} {
		if p := plan(s, 0); p.slots != maxThreads || p.sliders != Hyperbola {
			t.Errorf("the plan for %q is %+v", s, p)
		}
	}
	if p := plan(Fold, 0); p.slots >= maxThreads || p.sliders != Fold {
		t.Errorf("the plan for FoldingHash is %+v", p)
	}
	if p := plan("", warp); p.sliders != "" {
		t.Errorf("a few games leave room for a race, but the plan is %+v", p)
	}
}
