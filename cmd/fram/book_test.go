package main

import (
	"context"
	"io"
	"os"
	"testing"
)

const bookGames = "1. e4 c5 2. Nf3 d6 1/2-1/2\n\n1. Nf3 c5 2. e4 d6 1/2-1/2\n\n1. e4 e5 1-0\n\n1. a3 0-1\n"

func TestBook(t *testing.T) {
	d := newGameDir(t, bookGames)
	_, report := d.run(0, "book make in.pgn -o all.bin")
	d.want(report, "4 games, 6 positions, 7 moves")
	const tree = `weight  share  move
     3  75.0%  1. e4  B00 King's Pawn Game
     1 100.0%    1... c5  B20 Sicilian Defense
     1 100.0%      2. Nf3  B27 Sicilian Defense
     2 100.0%        2... d6  B50 Sicilian Defense: Modern Variations
     1  25.0%  1. Nf3  A04 Zukertort Opening
     1 100.0%    1... c5  A04 Zukertort Opening: Sicilian Invitation
     1 100.0%      2. e4  B27 Sicilian Defense  (see 1. e4 c5 2. Nf3)
`
	if got, _ := d.run(0, "book show all.bin --depth 0"); got != tree {
		t.Error(got)
	}
	for flags, want := range map[string]string{
		"--min-weight 2 --depth 9": "weight  share  move\n     3  75.0%  1. e4  B00 King's Pawn Game\n",
		"--moves 1.a3":             "no moves in rnbqkbnr/pppppppp/8/8/8/P7/1PPPPPPP/RNBQKBNR b KQkq - 0 1\n",
		"--moves 1.a3 --json":      `{"version":1,"entries":7,"positions":[]}` + "\n",
		"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1 --json": `{"version":1,"entries":7,"positions":[` +
			`{"fen":"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1","key":"823c9b50fd114196","line":[],` +
			`"moves":[{"uci":"c7c5","san":"c5","weight":1,"learn":0}]}]}` + "\n",
	} {
		if got, _ := d.run(0, "book show all.bin "+flags); got != want {
			t.Errorf("%s: %s", flags, got)
		}
	}
}

func TestBookLimits(t *testing.T) {
	d := newGameDir(t, bookGames)
	for flags, want := range map[string]string{
		"--depth 1":                  "4 games, 1 positions, 2 moves",
		"--depth 1 --ignore-results": "4 games, 1 positions, 3 moves",
		"--min-games 2":              "4 games, 2 positions, 2 moves",
		"--max-games 1":              "1 games, 4 positions, 4 moves",
		"--side black":               "4 games, 3 positions, 3 moves",
	} {
		book, report := d.run(0, "book make in.pgn "+flags)
		d.want(report, want)
		if len(book) != 16*int(want[len(want)-len("0 moves")]-'0') {
			t.Errorf("%s: %d bytes", flags, len(book))
		}
	}
}

func TestBookFailuresLoseNothing(t *testing.T) {
	d := newGameDir(t, bookGames)
	d.write("old.bin", "old")
	for line, c := range map[string]struct {
		status int
		words  string
	}{
		"book":                                      {2, "book make"},
		"book make in.pgn -o in.pgn":                {2, "in.pgn"},
		"book make in.pgn -o old.bin --side red":    {2, "white, black or both"},
		"book make absent.pgn -o old.bin":           {1, "absent.pgn"},
		"book make in.pgn -o old.bin --min-games 9": {1, "lower --min-games"},
		"book show in.pgn":                          {1, "not a valid Polyglot book"},
		"book show old.bin --moves e5":              {1, "--moves"},
	} {
		_, message := d.run(c.status, line)
		d.want(message, c.words)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	d.runTo(ended, io.Discard, 1, "book", "make", "in.pgn", "-o", "old.bin")
	if files, _ := os.ReadDir("."); len(files) != 2 || d.read("old.bin") != "old" || d.read("in.pgn") != bookGames {
		t.Errorf("the folder holds %v", files)
	}

	d.write("broken.pgn", brokenGame)
	_, report := d.run(1, "book make broken.pgn in.pgn -o old.bin")
	d.want(report, "broken.pgn:4: game 1", "4 games")
	d.run(0, "book show old.bin")
}
