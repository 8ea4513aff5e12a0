package inspect

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/framchess/fram/internal/learn/games"
)

// Summary is what inspect prints, as text or as JSON.
type Summary struct {
	Version   int     `json:"version"`
	Files     int     `json:"files"`
	Games     int64   `json:"games"`
	WhiteWins int64   `json:"white_wins"`
	Draws     int64   `json:"draws"`
	BlackWins int64   `json:"black_wins"`
	SetUp     int64   `json:"set_up"`
	Chess960  int64   `json:"chess960"`
	Plies     int64   `json:"plies"`
	Longest   int     `json:"longest"`
	Scored    int64   `json:"scored"`
	Trainable int64   `json:"trainable"`
	Mean      float64 `json:"score_mean"`
	Deviation float64 `json:"score_deviation"`
	Bands     []Band  `json:"bands"`
}

// Band is the positions whose scores lie from Low to High.
type Band struct {
	Low         int     `json:"low"`
	High        int     `json:"high"`
	Positions   int64   `json:"positions"`
	WhitePoints float64 `json:"white_points"`
}

func summaryOf(s *games.Stats, files int) *Summary {
	sum := &Summary{
		Version: 1, Files: files, Games: s.Games, WhiteWins: s.WhiteWins, Draws: s.Draws, BlackWins: s.BlackWins,
		SetUp: s.SetUp, Chess960: s.Chess960, Plies: s.Plies, Longest: s.Longest, Scored: s.Scored, Trainable: s.Trainable,
	}
	sum.Mean, sum.Deviation = s.Spread()
	edges := []int{-games.MaxScore, -1999, -999, -499, -199, -49, 50, 200, 500, 1000, 2000, games.MaxScore + 1}
	for i, low := range edges[:len(edges)-1] {
		band := Band{Low: low, High: edges[i+1] - 1}
		band.Positions, band.WhitePoints = s.Band(band.Low, band.High)
		sum.Bands = append(sum.Bands, band)
	}
	return sum
}

// Write prints the summary.
func (s *Summary) Write(out io.Writer, asJSON bool) error {
	if !asJSON {
		_, err := io.WriteString(out, s.String())
		return err
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(s)
}

func (s *Summary) String() string {
	var b strings.Builder
	percent := func(part, whole int64) float64 { return 100 * float64(part) / float64(max(whole, 1)) }
	fmt.Fprintf(&b, "files      %d\n", s.Files)
	fmt.Fprintf(&b, "games      %d (%d from set-up positions, %d of those Chess960)\n", s.Games, s.SetUp, s.Chess960)
	fmt.Fprintf(&b, "results    White won %.1f%%, drawn %.1f%%, Black won %.1f%%\n",
		percent(s.WhiteWins, s.Games), percent(s.Draws, s.Games), percent(s.BlackWins, s.Games))
	fmt.Fprintf(&b, "plies      %.1f a game, %d at most\n", float64(s.Plies)/float64(max(s.Games, 1)), s.Longest)
	fmt.Fprintf(&b, "positions  %d scored, %d (%.1f%%) fit to train on\n", s.Scored, s.Trainable, percent(s.Trainable, s.Scored))
	fmt.Fprintf(&b, "scores     mean %.1f, standard deviation %.1f\n\n", s.Mean, s.Deviation)
	fmt.Fprintf(&b, "%14s  %9s  %12s\n", "White's score", "positions", "White's result")
	for _, band := range s.Bands {
		share, result := percent(band.Positions, s.Scored), "-"
		if band.Positions > 0 {
			result = fmt.Sprintf("%.1f%%", 100*band.WhitePoints)
		}
		line := fmt.Sprintf("%5d to %5d  %8.1f%%  %14s  %s", band.Low, band.High, share, result, strings.Repeat("#", int(share/2+0.5)))
		fmt.Fprintln(&b, strings.TrimRight(line, " "))
	}
	return b.String()
}
