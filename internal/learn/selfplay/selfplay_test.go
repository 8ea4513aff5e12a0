package selfplay

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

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
	source := NewSource(Openings{DoubleFischer: true, RandomPlies: 4}, [32]byte{}, 4)
	ctx, pause := context.WithCancel(t.Context())
	var positions int64
	count := func(r Report) {
		if positions += r.Positions; positions == 30 {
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
	book := must(ReadBook(strings.NewReader("r7/8/8/8/8/6k1/8/7K b - -\n")))
	g := must(play(t.Context(), player, NewSource(Openings{Book: book}, [32]byte{}, 1), func(Report) {}))[0]
	if g.Result != chess.BlackWins || len(g.Scores) != 1 || g.Scores[0] != -games.MaxScore {
		t.Errorf("%+v", g)
	}

	// One random move cannot make this level.
	book = must(ReadBook(strings.NewReader("qqq1k3/pppp4/8/8/8/8/5PPP/6NK w - -\n")))
	_, err := play(t.Context(), player, NewSource(Openings{Book: book, RandomPlies: 1}, [32]byte{}, 1), func(Report) {})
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
		if _, err := ReadBook(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func TestShardsShareTheGames(t *testing.T) {
	names, total := map[string]bool{}, int64(0)
	for shard := range 7 {
		job := Job{Network: must(nnue.NewNetwork(nnue.Shape{Hidden: 128, OutputBuckets: 1})), Shard: shard, Shards: 7}
		total, names[must(job.Name())] = total+job.Share(100), true
		job.Seed++
		names[must(job.Name())] = true
	}
	if total != 100 || len(names) != 14 {
		t.Errorf("%d games under %d names", total, len(names))
	}
}

func TestMatch(t *testing.T) {
	blind := must(nnue.NewNetwork(nnue.Shape{Hidden: 128, OutputBuckets: 1}))
	score := must(Match(t.Context(), nnue.Default(), blind, NewSource(Openings{RandomPlies: 2}, [32]byte{}, 3), 100, 2, func(Score) {}))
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
