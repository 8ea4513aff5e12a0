package batch

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/framchess/fram/internal/review/output"
	"github.com/framchess/fram/internal/review/repertoire"
	"github.com/framchess/fram/internal/review/summary"
)

func game(white, black, moves string) string {
	return `[White "` + white + `"] [Black "` + black + `"] ` + moves + "\n\n"
}

var season = game("Ann", "B", "1. e4 e5 2. Nf3 Nc6 3. Ba6 bxa6 0-1") +
	game("Ann", "C", "1. Nf3 Nc6 2. e4 e5 3. Ba6 d6 1/2-1/2") + // the same mistake, by another way
	game("Ann", "D", "1. e4 c5 2. Qg4 d6 3. Qd7+ 0-1") + // once is no habit
	game("E", "Ann", "1. d4 d5 2. c4 e6 0-1") +
	game("F", "G", "1. a4 *") +
	brokenGame

func TestOpenings(t *testing.T) {
	run := func(format output.RepertoireFormat) []byte {
		var out bytes.Buffer
		b, _ := newBatch(t, season)
		b.Player = summary.NewPlayer("ann")
		if err := b.Openings(stdin, 2, &out, format); err == nil {
			t.Error("a broken game is no error")
		}
		return out.Bytes()
	}
	var r repertoire.Repertoire
	if err := json.Unmarshal(run(output.RepertoireJSON), &r); err != nil {
		t.Fatal(err)
	}
	if r.White.Record != (repertoire.Record{Games: 3, Draws: 1, Losses: 2, Score: 16.7}) || r.Black.Score != 100 {
		t.Errorf("%+v, %+v", r.White.Record, r.Black.Record)
	}
	if first := r.White.Openings[0]; first.Games != 2 || first.Score != 25 || !strings.HasPrefix(first.Line, "1. e4 e5 2. Nf3 Nc6") {
		t.Errorf("%+v", first)
	}
	if len(r.Mistakes) != 1 || r.Mistakes[0].Move.SAN != "Ba6" || len(r.Mistakes[0].Sources) != 2 {
		t.Errorf("%+v", r.Mistakes)
	}
	want(t, string(run(output.RepertoireText)), "Sicilian Defense", "Queen's Gambit Declined", "2 games, scoring 25%", "3. Ba6?? loses the bishop")
}

func TestPuzzlesComeOnceEach(t *testing.T) {
	var out bytes.Buffer
	csv, err := output.OpenPuzzles(&out, "", "-")
	if err != nil {
		t.Fatal(err)
	}
	b, messages := newBatch(t, strings.Repeat(game("A", "B", "1. f3 e5 2. g4 a6 *"), 2))
	if err := b.Puzzles(stdin, false, csv); err != nil {
		t.Fatal(err)
	}
	want(t, messages.String(), "1 puzzle from 2 games")
	if lines := strings.Split(strings.TrimSpace(out.String()), "\n"); len(lines) != 2 || !strings.Contains(lines[1], ",g2g4 d8h4,") {
		t.Error(lines)
	}
}

func TestTooLongGameIsSkipped(t *testing.T) {
	var out bytes.Buffer
	b, messages := newBatch(t, game("A", "B", strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", 5001)+"*")+foolsMate)
	if err := analyze(t, b, &out, ""); err == nil {
		t.Error("it is no error")
	}
	want(t, messages.String(), "game 1: the game is too long to review: the limit is 20000 plies")
	want(t, out.String(), "g4 $4")
}
