package spsa

import (
	"context"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/front/console"
	"github.com/framchess/fram/internal/front/openings"
	"github.com/framchess/fram/internal/front/uci"
)

// The test program is its own engine.
func TestMain(m *testing.M) {
	if os.Getenv("SPSA_TEST_ENGINE") == "" {
		os.Exit(m.Run())
	}
	e, err := engine.NewWith(engine.Config{Hash: 1})
	if err != nil {
		os.Exit(1)
	}
	uci.Run(context.Background(), console.New(os.Stdin, os.Stdout), e, "test", console.Input{Text: "debug off"})
}

func TestClimbsANoisyHill(t *testing.T) {
	s := &state{Plan: Plan{Pairs: 20_000, Nudge: DefaultNudge}, Parameters: []Parameter{{Max: 200, Value: 160}, {Max: 8, Value: 1}}}
	strength := func(v []int) float64 { return -math.Pow(float64(v[0]-100)/100, 2) - math.Pow(float64(v[1]-5)/4, 2) }
	rng := rand.New(rand.NewPCG(1, 2))
	for number := range s.Plan.Pairs {
		trial := s.newTrial(number, rng)
		gap := strength(trial.values[0]) - strength(trial.values[1])
		s.learn(trial, min(max(int(math.Round(4*gap+rng.NormFloat64())), -2), 2))
	}
	if math.Abs(s.Parameters[0].Value-100) > 10 || math.Abs(s.Parameters[1].Value-5) > 0.5 {
		t.Errorf("got %+v, want 100 and 5", s.Parameters)
	}
}

func TestPlaysAndResumes(t *testing.T) {
	t.Setenv("SPSA_TEST_ENGINE", "1")
	r := Run{
		Plan: Plan{Pairs: 3, Nodes: 200, Nudge: DefaultNudge}, Parameters: []Parameter{{Name: "Contempt", Min: -100, Max: 100}}, Jobs: 1,
		Program: os.Args[0], Path: filepath.Join(t.TempDir(), "run.json"),
		Book: openings.Of(chess.MustParseFEN("4k3/pp6/8/8/8/8/PPPP4/R3K3 w - -")),
	}
	begun := &state{Version: stateVersion, Plan: r.Plan, Played: 2, Parameters: []Parameter{r.Parameters[0]}}
	begun.Parameters[0].Value = 40
	if err := begun.save(r.Path); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := r.Play(t.Context(), &out, io.Discard); err != nil || out.String() != "Contempt = 40 // -100..100, from 0\n3 of 3 pairs played\n" {
		t.Errorf("got %q, %v", &out, err)
	}
	r.Nodes++
	if err := r.Play(t.Context(), io.Discard, io.Discard); err == nil || !strings.Contains(err.Error(), "the same flags") {
		t.Errorf("with other flags: %v", err)
	}
}

func TestRefereeWaitsForAgreement(t *testing.T) {
	for _, c := range []struct {
		leads       []int // repeated
		winner, ply int
	}{
		{[]int{300, 900}, 1, 5},
		{[]int{-300}, -1, 5},
		{[]int{12, -12}, 0, 40},
		{[]int{900, -900}, 0, maxPlies},
		{[]int{900, 299}, 0, maxPlies},
		{[]int{0, 0, 0, 13}, 0, maxPlies},
	} {
		var r referee
		winner, ply := 0, 0
		for over := false; ply < maxPlies; ply++ {
			if winner, over = r.judge(ply, c.leads[ply%len(c.leads)]); over {
				break
			}
		}
		if winner != c.winner || ply != c.ply {
			t.Errorf("%v: got %d at ply %d, want %d at %d", c.leads, winner, ply, c.winner, c.ply)
		}
	}
}

func TestGameResults(t *testing.T) {
	t.Setenv("SPSA_TEST_ENGINE", "1")
	table, err := openTable(t.Context(), os.Args[0], 500, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer table.Close()
	for fen, want := range map[string]int{"7k/8/6K1/8/8/8/8/R7 w": 1, "3qk3/8/8/8/8/8/8/4K3 w": -1, "7k/6Q1/8/8/8/8/8/K7 b": 0} {
		if got, err := table.play(t.Context(), table.engines, chess.MustParseFEN(fen+" - -")); got != want || err != nil {
			t.Errorf("%s: got %d, %v", fen, got, err)
		}
	}
	table.clock, _ = parseClock("0.000001")
	if got, err := table.play(t.Context(), table.engines, chess.Start()); got != -1 || err != nil {
		t.Errorf("with no time: got %d, %v", got, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := table.play(ctx, table.engines, chess.Start()); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupted game: %v", err)
	}
}
