package puzzle

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/review/reviewtest"
)

const missedFork = `[Site "=HYPERLINK(1)"] [White "A}{"] [FEN "r4k2/6pp/8/P2N4/8/8/6PP/4K3 b - - 0 1"] 1... Ke8 2. Ke2 *`

func mustMake(t *testing.T, text string, options Options) []Puzzle {
	t.Helper()
	engines := reviewtest.Engines(t, 1, 1)
	options.Search.Nodes = 2000
	r, err := review.Game(t.Context(), engines, reviewtest.Game(t, text), options.Search)
	if err != nil {
		t.Fatal(err)
	}
	puzzles, err := FromGame(t.Context(), engines, r, options)
	if err != nil {
		t.Fatal(err)
	}
	return puzzles
}

func TestMissedFork(t *testing.T) {
	puzzles := mustMake(t, missedFork, Options{Sides: []chess.Color{chess.White}})
	if len(puzzles) != 1 {
		t.Fatalf("%+v", puzzles)
	}
	p := puzzles[0]
	if san := p.Solution.SAN; len(san) != 3 || san[0] != "Nc7+" || san[2] != "Nxa8" || p.Played != "Ke2" || !slices.Contains(p.Themes, "fork") {
		t.Errorf("%+v", p)
	}

	var out bytes.Buffer
	if err := WritePGN(&out, puzzles); err != nil {
		t.Fatal(err)
	}
	if g := reviewtest.Game(t, out.String()); g.Start != p.Position || len(g.Moves) != 3 || g.Tags.Get("White") != "A}{" {
		t.Error(g)
	}

	out.Reset()
	if err := WriteCSV(&out, puzzles); err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(&out).ReadAll()
	if err != nil || len(rows) != 2 {
		t.Fatal(rows, err)
	}
	// As on lichess, the row starts before the opponent's move.
	if row := rows[1]; !strings.HasPrefix(row[1], "r4k2/6pp/") || !strings.HasPrefix(row[2], "f8e8 d5c7 ") || row[8] != "" {
		t.Error(row)
	}
}

func TestOnlyPositionsWithOneSolution(t *testing.T) {
	for name, game := range map[string]string{
		"many moves keep the queen": "1. e4 e5 2. Qh5 Nc6 3. Qxe5+",
		"two rooks mate":            `[FEN "7k/6pp/8/8/8/8/8/R2R2K1 w - - 0 1"] 1. Kg2`,
		"two ways to take a queen":  `[FEN "4k3/pp6/8/3q4/2P1P3/8/8/R3K3 w - - 0 1"] 1. a1b1`,
		"a plain recapture":         "1. d4 d5 2. Bg5 Nf6 3. Nf3 e6 4. Bxf6 h6",
	} {
		if puzzles := mustMake(t, game, Options{}); puzzles != nil {
			t.Errorf("%s: %+v", name, puzzles)
		}
	}
}

func TestSidesAndRefutations(t *testing.T) {
	const foolsMate = "1. f3 e5 2. g4 Qh4#"
	puzzles := mustMake(t, foolsMate, Options{Refutations: true})
	if len(puzzles) != 1 || !puzzles[0].Refutes || puzzles[0].Goal != "mate in 1" || puzzles[0].Solution.Text != "2... Qh4#" {
		t.Errorf("%+v", puzzles)
	}
	if puzzles := mustMake(t, foolsMate, Options{Refutations: true, Sides: []chess.Color{chess.Black}}); puzzles != nil {
		t.Errorf("White's mistake is given to Black: %+v", puzzles)
	}
}

func TestOpeningTags(t *testing.T) {
	for name, want := range map[string]string{
		"King's Pawn Game: Leonardis Variation, Main Line": "Kings_Pawn_Game Kings_Pawn_Game_Leonardis_Variation",
		"Grünfeld Defense":                      "Grunfeld_Defense",
		"Caro-Kann Defense":                     "Caro-Kann_Defense",
		"Vienna Gambit, with Max Lange Defense": "Vienna_Gambit_with_Max_Lange_Defense",
	} {
		p := Puzzle{Position: chess.Start(), opening: &review.Opening{Name: name}}
		if got := p.openingTags(); got != want {
			t.Error(got)
		}
	}
}
