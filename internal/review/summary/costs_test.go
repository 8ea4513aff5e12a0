package summary

import (
	"reflect"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/review/tactic"
)

func TestCosts(t *testing.T) {
	ending := chess.MustParseFEN("7k/8/8/8/8/8/P7/K7 w - - 0 1")
	pin, fork := []tactic.Motif{tactic.Pin}, []tactic.Motif{tactic.Fork}
	r := &review.Report{
		Result:  "0-1",
		Opening: &review.Opening{Name: "French Defense: Advance Variation"},
		Moves: []review.Move{
			{Position: chess.Start(), Judgement: review.Mistake, Loss: 12, Motifs: pin},
			{Position: ending.Mirror(), Judgement: review.Blunder, Loss: 90, Motifs: pin}, // the opponent's
			{Position: ending, Judgement: review.Mistake, Loss: 10, Motifs: fork, Clock: &review.Clock{Pace: review.TimeTrouble}},
			{Position: ending, Judgement: review.Inaccuracy, Loss: 5, Motifs: fork, MissedMotifs: pin},
			{Position: ending, Loss: 3},
		},
	}
	p := NewPlayer("White")
	p.Add(review.Source{}, r, chess.White)
	want := []Table{
		{"Tactics allowed", []Cost{{"Fork", 2, 15}, {"Pin", 1, 12}}},
		{"Tactics missed", []Cost{{"Pin", 1, 5}}},
		{"Phases", []Cost{{"Endgame", 2, 15}, {"Opening", 1, 12}}},
		{"Openings", []Cost{{"French Defense, as White", 1, 12}}},
		{"Clock", []Cost{{"In time trouble", 1, 10}}},
	}
	if got := p.Costs.Tables(); !reflect.DeepEqual(got, want) || p.Losses != 1 {
		t.Errorf("%+v", got)
	}
}
