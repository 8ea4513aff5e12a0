package selfplay

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/games"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func standard(randomPlies int) Openings { return Openings{{Kind: Standard, RandomPlies: randomPlies}} }

func play(ctx context.Context, p Player, source *Source, each func(Report)) (played []*games.Game, err error) {
	err = p.Play(ctx, nnue.Default(), source, func(r Report) error {
		played = append(played, r.Games...)
		each(r)
		return nil
	})
	return played, err
}

func TestGamesCarryOnAfterAPause(t *testing.T) {
	player := must(NewCPU(30, 2))
	defer func() { _ = player.Close() }()
	source := NewSource(Openings{{Kind: DoubleFischer, RandomPlies: 4}}, [32]byte{}, 4)
	ctx, pause := context.WithCancel(t.Context())
	var positions int64
	count := func(r Report) {
		positions += r.Positions
		if positions == 30 {
			pause()
		}
	}
	played, err := play(ctx, player, source, count)
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	played = append(played, must(play(t.Context(), player, source, count))...)
	for _, g := range played {
		positions -= int64(len(g.Scores))
		if _, err := g.Replay(func(*games.Ply) {}); err != nil || !g.Start.IsChess960() || g.Opening() < 4 || g.Opening() > 5 {
			t.Errorf("a game from %v with %d opening plies: %v", g.Start, g.Opening(), err)
		}
	}
	if len(played) != 4 || positions != 0 {
		t.Errorf("%d games, and %d positions are in none of them", len(played), positions)
	}
}

func TestScoresAndResultsAreFromWhitesSide(t *testing.T) {
	player := must(NewCPU(200, 1))
	defer func() { _ = player.Close() }()
	book := must(BookOf(0, chess.MustParseFEN("r7/8/8/8/8/6k1/8/7K b - - 0 1")))
	g := must(play(t.Context(), player, NewSource(book, [32]byte{}, 1), func(Report) {}))[0]
	if g.Result != chess.BlackWins || len(g.Scores) != 1 || g.Scores[0] != -games.MaxScore {
		t.Errorf("%+v", g)
	}

	// One random move cannot make this level.
	book = must(BookOf(1, chess.MustParseFEN("qqq1k3/pppp4/8/8/8/8/5PPP/6NK w - - 0 1")))
	_, err := play(t.Context(), player, NewSource(book, [32]byte{}, 1), func(Report) {})
	if err == nil || !strings.Contains(err.Error(), "use fewer random plies") {
		t.Errorf("lopsided openings gave %v", err)
	}
}

func TestAdjudication(t *testing.T) {
	for _, c := range []struct {
		score, plies int
		playOut      bool
		want         chess.Result
	}{
		{WinScore, WinPlies, false, chess.WhiteWins},
		{-WinScore, WinPlies, false, chess.BlackWins},
		{-DrawScore, DrawFrom + DrawPlies - 1, false, chess.Draw},
		{WinScore - 1, MaxPlies, false, chess.Draw},
		{WinScore, MaxPlies, true, chess.Draw},
	} {
		r := NewRecord(&Opening{Position: chess.Start(), PlayOut: c.playOut})
		for ply := 0; r.adjudication() == chess.NoResult; ply++ {
			p := r.Position()
			if err := r.Add(must(p.ParseUCI([]string{"g1f3", "g8f6", "f3g1", "f6g8"}[ply%4])), c.score); err != nil {
				t.Fatal(err)
			}
			r.board = chess.NewGameFrom(must(chess.ParseFEN(strings.Join(strings.Fields(r.Position().FEN())[:4], " ") + " 0 1")))
		}
		_, wrong := r.Finish(chess.WhiteWins + chess.BlackWins - min(c.want, chess.BlackWins))
		if g, err := r.Finish(c.want); err != nil || wrong == nil || len(g.Scores) != c.plies {
			t.Errorf("%+v: ended after %d plies; %v; a wrong result gave %v", c, len(r.game.Scores), err, wrong)
		}
	}
}

func TestBadBooks(t *testing.T) {
	for text, want := range map[string]string{
		"# nothing\n":                                 "no positions",
		chess.StartFEN + "\nrubbish\n":                "line 2",
		"\nR6k/8/6K1/8/8/8/8/8 b - -\n":               "line 2: the game is already over",
		"7k/8/8/8/8/PPPPPPPP/8/QQ2K3 w - -\n":         "more pieces than a game can give",
		"7k/8/8/8/8/8/P7/K7 w - - 100 90\n":           "already over",
		"7k/8/8/8/8/8/P7/K7 w - - 0 1\n8/8/8/8 w - -": "line 2",
	} {
		if _, err := ParseOpenings(t.Context(), "-", strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func TestUnfinishedGamesGoOnInTheNextRun(t *testing.T) {
	path := filepath.Join(t.TempDir(), "unfinished")
	player := must(NewCPU(30, 1))
	defer func() { _ = player.Close() }()
	source := NewSource(standard(4), [32]byte{}, 1)
	ctx, stop := context.WithCancel(t.Context())
	var before, after int64
	_, _ = play(ctx, player, source, func(r Report) {
		before += r.Positions
		if before == 10 {
			stop()
		}
	})
	if saved := must(source.Suspend(player, path)); saved != 1 {
		t.Fatalf("%d games were saved", saved)
	}
	file := must(os.ReadFile(path))

	source = NewSource(standard(4), [32]byte{1}, 1)
	must(source.Resume(path))
	played := must(play(t.Context(), player, source, func(r Report) { after += r.Positions }))
	must(played[0].Replay(func(*games.Ply) {}))
	if len(played) != 1 || int64(len(played[0].Scores)) != before+after || isFile(path) {
		t.Errorf("%d and %d plies made %+v", before, after, played)
	}

	for want, damaged := range map[string][]byte{
		"not a file of": []byte("1. e4"),
		"version 2":     slices.Concat(file[:8], []byte{2}, file[9:]),
		"truncated":     file[:len(file)-3],
	} {
		must(0, os.WriteFile(path, damaged, 0o600))
		if _, err := source.Resume(path); err == nil || !strings.Contains(err.Error(), want) || !isFile(path) {
			t.Errorf("got %v, want %q and the file kept", err, want)
		}
	}
}

func TestPlanFitsWholeGames(t *testing.T) {
	// A game on an H100 gets about 3,500 nodes a second.
	for length, want := range map[time.Duration]float64{time.Minute: minPlannedNodes, 10 * time.Minute: 3500, time.Hour: 21000} {
		if got := nodesToFit(length, 3500); got != want {
			t.Errorf("%v allows %v nodes, want %v", length, got, want)
		}
	}
	player := must(NewCPU(1, 1))
	defer func() { _ = player.Close() }()
	p := Planner{Player: player, Time: time.Minute, Nodes: 5000, began: time.Now().Add(-10 * time.Second)}
	if !p.Note(Report{Nodes: 35_000}) || player.(*cpu).nodes.Load() != minPlannedNodes || p.Note(Report{Nodes: 1}) {
		t.Errorf("the plan is %+v", p)
	}
}

func TestMatch(t *testing.T) {
	blind := must(nnue.NewNetwork(nnue.Shape{Hidden: 128, OutputBuckets: 1}))
	match := Match{Challenger: nnue.Default(), Holder: blind, Nodes: 100, Threads: 2}
	score := must(match.Play(t.Context(), NewSource(standard(2), [32]byte{}, 3)))
	if score.Wins < 5 || score.Wins+score.Draws+score.Losses != 6 {
		t.Errorf("against a network of zeros: %v", score)
	}
	// A mean of 0.6 with a variance of 0.065 over 100 pairs.
	estimate, low, high := Score{Pairs: [5]int{5, 10, 40, 30, 15}}.Elo()
	if got := fmt.Sprintf("%.0f %.0f %.0f", estimate, low, high); got != "70 35 108" {
		t.Errorf("Elo %s", got)
	}
	if estimate, low, _ := (Score{Pairs: [5]int{2: 2}}).Elo(); estimate != 0 || !math.IsInf(low, -1) {
		t.Errorf("two level pairs gave %v, at least %v", estimate, low)
	}
}
