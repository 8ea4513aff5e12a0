package uci

import (
	"context"
	"testing"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/sys/testenv"
)

// TestPeers holds the same conversation with a new engine and an old one.
func TestPeers(t *testing.T) {
	for program, name := range map[string]string{"stockfish": "Stockfish", "glaurung": "Glaurung"} {
		t.Run(program, func(t *testing.T) {
			config := Config{Dir: t.TempDir(), Patience: time.Minute}
			e, err := config.Start(t.Context(), testenv.Program(t, program))
			check(t, err)
			defer func() { check(t, e.Close()) }()
			if first, _ := cutWord(e.Name()); first != name || e.Author() == "" {
				t.Errorf("%q by %q", e.Name(), e.Author())
			}
			check(t, e.SetOption(t.Context(), "threads", "1"))
			check(t, e.SetOption(t.Context(), "Clear Hash", ""))
			if _, ok := e.Option("OwnBook"); ok {
				check(t, e.SetOption(t.Context(), "OwnBook", "false"))
			}
			for _, part := range []func(*testing.T, *Engine){findsMates, keepsToMoves, streamsLines, ponders, playsAGame} {
				check(t, e.NewGame(t.Context()))
				part(t, e)
			}
		})
	}
}

func findsMates(t *testing.T, e *Engine) {
	for fen, want := range map[string]string{
		"5r1k/6pp/7N/3Q4/8/8/5PPP/6K1 w - - 0 1": "d5g8 #2",
		"5rQk/6pp/7N/8/8/8/5PPP/6K1 b - - 1 1":   "f8g8 #-1",
		"6nr/5Ppk/6pp/8/8/8/8/K7 w - - 0 1":      "f7f8n #1",
		"4rkr1/4p1p1/8/8/8/8/7P/6KR w H - 0 1":   "g1h1 #1", // castling, in Chess960
	} {
		r, err := e.Play(t.Context(), gameFrom(fen), Limits{Depth: 8})
		check(t, err)
		if got := r.Move.String() + " " + r.Score.String(); got != want {
			t.Errorf("%s: got %s, want %s", fen, got, want)
		}
	}
	for _, fen := range []string{"R6k/8/7K/8/8/8/8/8 b - - 0 1", "7k/5Q2/7K/8/8/8/8/8 b - - 0 1"} {
		if r, err := e.Play(t.Context(), gameFrom(fen), Limits{Depth: 2}); err != nil || r.Move != chess.NoMove {
			t.Errorf("%s has no move: %v, %v", fen, r, err)
		}
	}
}

func keepsToMoves(t *testing.T, e *Engine) {
	// Castling is asked for in the other spelling.
	game := gameFrom("4k3/pppp4/8/8/8/8/PPPP4/4K2R w K - 0 1")
	if r, err := e.Play(t.Context(), game, Limits{Depth: 3, Moves: moves("e1h1")}); err != nil || r.Move.String() != "e1g1" {
		t.Error(r, err)
	}
}

func streamsLines(t *testing.T, e *Engine) {
	check(t, e.SetOption(t.Context(), "MultiPV", "3"))
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	r, err := e.Analyze(ctx, chess.NewGame(), Limits{}, func(info Info) {
		if ctx.Err() != nil {
			t.Error("a report came after the context ended")
		}
		if info.Depth >= 4 && info.Rank == 3 {
			stop()
		}
	})
	check(t, err)
	if len(r.Lines) != 3 || !r.HasScore || r.Nodes == 0 || r.Lines[2].Rank != 3 {
		t.Errorf("%+v", r)
	}
	check(t, e.SetOption(t.Context(), "MultiPV", "1"))
}

func ponders(t *testing.T, e *Engine) {
	game := chess.NewGame()
	check(t, game.PlaySAN("e4"))
	for _, guessed := range []bool{true, false} {
		ctx, miss := context.WithCancel(t.Context())
		hit := make(chan struct{})
		answered := false
		r, err := e.Analyze(ctx, game, Limits{MoveTime: 20 * time.Millisecond, Ponder: hit}, func(Info) {
			switch {
			case !guessed:
				miss()
			case !answered:
				close(hit)
			}
			answered = true
		})
		miss()
		if err != nil || r.Move == chess.NoMove || (r.Elapsed > 0) != guessed {
			t.Errorf("guessed %v: %+v, %v", guessed, r, err)
		}
	}
}

func playsAGame(t *testing.T, e *Engine) {
	start, err := chess.Start960(100, 100)
	check(t, err)
	for _, game := range []*chess.Game{chess.NewGame(), chess.NewGameFrom(start)} {
		clock := &Clock{Remaining: [2]time.Duration{time.Minute, time.Minute}}
		for game.Len() < 60 && !game.OutcomeWithClaims().Over() {
			r, err := e.Play(t.Context(), game, Limits{Depth: 2, Clock: clock})
			check(t, err)
			check(t, game.Play(r.Move))
		}
	}
}
