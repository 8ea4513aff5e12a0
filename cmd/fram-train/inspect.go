package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/sys/atomicfile"
	"github.com/framchess/fram/pgn"
)

func newInspectCommand() *cobra.Command {
	var asJSON bool
	var pgnPath string
	var limit int64
	cmd := &cobra.Command{
		Use:   "inspect FILE|DIR...",
		Short: "Check games and print their statistics, or export them as PGN",
		Long: `Replay every game, and print counts, results and the spread of scores.

With --pgn, write the games as PGN instead. The comment after a move gives the
score of the position that the move was played in. Scores are from White's side,
on the scale where sigmoid(score/400) is about the expected result.`,
		Example: `  fram-train inspect games
  fram-train inspect games/1a.games.gz --pgn - --games 10`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			export := cmd.Flags().Changed("pgn")
			if cmd.Flags().Changed("games") && (!export || limit < 1) {
				return cli.Usagef("--games needs --pgn, and a number above 0")
			}
			files := args
			if !slices.Equal(args, []string{"-"}) {
				var err error
				if files, err = games.Find(args); err != nil {
					return err
				}
			}
			if export {
				return exportGames(cmd, files, pgnPath, limit)
			}
			stats, err := countGames(cmd, files)
			if err != nil {
				return err
			}
			if asJSON {
				encoder := json.NewEncoder(cmd.OutOrStdout())
				encoder.SetIndent("", "  ")
				return encoder.Encode(summarise(stats, len(files)))
			}
			_, err = io.WriteString(cmd.OutOrStdout(), summarise(stats, len(files)).String())
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the statistics as JSON")
	cmd.Flags().StringVar(&pgnPath, "pgn", "", "write the games to `FILE` as PGN, or to standard output for -")
	cmd.Flags().Int64Var(&limit, "games", 0, "write only the first `N` games")
	cmd.MarkFlagsMutuallyExclusive("json", "pgn")
	return cmd
}

// visitGames reads a file named on the command line, until Ctrl-C.
func visitGames(cmd *cobra.Command, path string, visit func(*games.Game) error) error {
	in, err := cli.OpenRaw(cmd, path)
	if err != nil {
		return err
	}
	defer func() { _ = in.Close() }()
	return games.Read(in, cli.InputName(path), func(g *games.Game) error { return cmp.Or(cmd.Context().Err(), visit(g)) })
}

// countGames reports every damaged file, not just the first.
func countGames(cmd *cobra.Command, files []string) (*games.Stats, error) {
	bar := cli.NewProgress(cmd.ErrOrStderr(), int64(len(files)), "files")
	defer bar.Close()
	var (
		total   games.Stats
		lock    sync.Mutex
		running sync.WaitGroup
	)
	errs, slots := make([]error, len(files)), make(chan struct{}, runtime.GOMAXPROCS(0))
	for i, file := range files {
		slots <- struct{}{}
		running.Go(func() {
			defer func() { <-slots }()
			var stats games.Stats
			errs[i] = visitGames(cmd, file, stats.Add)
			lock.Lock()
			defer lock.Unlock()
			total.Merge(&stats)
			bar.Add(1)
		})
	}
	running.Wait()
	return &total, errors.Join(errs...)
}

type gamesSummary struct {
	Version   int         `json:"version"`
	Files     int         `json:"files"`
	Games     int64       `json:"games"`
	WhiteWins int64       `json:"white_wins"`
	Draws     int64       `json:"draws"`
	BlackWins int64       `json:"black_wins"`
	SetUp     int64       `json:"set_up"`
	Chess960  int64       `json:"chess960"`
	Plies     int64       `json:"plies"`
	Longest   int         `json:"longest"`
	Scored    int64       `json:"scored"`
	Trainable int64       `json:"trainable"`
	Mean      float64     `json:"score_mean"`
	Deviation float64     `json:"score_deviation"`
	Bands     []scoreBand `json:"bands"`
}

type scoreBand struct {
	Low         int     `json:"low"`
	High        int     `json:"high"`
	Positions   int64   `json:"positions"`
	WhitePoints float64 `json:"white_points"`
}

func summarise(s *games.Stats, files int) *gamesSummary {
	sum := &gamesSummary{
		Version: 1, Files: files, Games: s.Games, WhiteWins: s.WhiteWins, Draws: s.Draws, BlackWins: s.BlackWins,
		SetUp: s.SetUp, Chess960: s.Chess960, Plies: s.Plies, Longest: s.Longest, Scored: s.Scored, Trainable: s.Trainable,
	}
	sum.Mean, sum.Deviation = s.Spread()
	edges := []int{-games.MaxScore, -1999, -999, -499, -199, -49, 50, 200, 500, 1000, 2000, games.MaxScore + 1}
	for i, low := range edges[:len(edges)-1] {
		band := scoreBand{Low: low, High: edges[i+1] - 1}
		band.Positions, band.WhitePoints = s.Band(band.Low, band.High)
		sum.Bands = append(sum.Bands, band)
	}
	return sum
}

func (s *gamesSummary) String() string {
	var b strings.Builder
	percent := func(part, whole int64) float64 { return 100 * float64(part) / float64(max(whole, 1)) }
	fmt.Fprintf(&b, "files      %d\n", s.Files)
	fmt.Fprintf(&b, "games      %d (%d from set-up positions, %d of those Chess960)\n", s.Games, s.SetUp, s.Chess960)
	fmt.Fprintf(&b, "results    White won %.1f%%, drawn %.1f%%, Black won %.1f%%\n", percent(s.WhiteWins, s.Games), percent(s.Draws, s.Games), percent(s.BlackWins, s.Games))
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

func exportGames(cmd *cobra.Command, files []string, path string, limit int64) error {
	write := func(out io.Writer) error {
		enough, count := errors.New("enough games"), int64(0)
		for _, file := range files {
			err := visitGames(cmd, file, func(g *games.Game) error {
				count++
				if err := writeAsPGN(out, g, count); err != nil || count != limit {
					return err
				}
				return enough
			})
			if errors.Is(err, enough) {
				break
			} else if err != nil {
				return err
			}
		}
		return nil
	}
	if path == "-" {
		out := bufio.NewWriter(cmd.OutOrStdout())
		return cmp.Or(write(out), out.Flush())
	}
	if err := cli.CheckOutputs(cmd, files, path); err != nil {
		return err
	}
	return atomicfile.Write(path, write)
}

func writeAsPGN(out io.Writer, g *games.Game, round int64) error {
	game := &pgn.Game{Start: g.StartPosition(), Result: g.Result, Tags: pgn.Tags{
		{Name: "Event", Value: "Self-play"},
		{Name: "Round", Value: strconv.FormatInt(round, 10)},
		{Name: "White", Value: "Fram"},
		{Name: "Black", Value: "Fram"},
	}}
	_, err := g.Replay(func(ply *games.Ply) {
		move := pgn.Move{Move: ply.Move}
		if ply.Scored {
			move.Comments = []string{strconv.Itoa(ply.Score)}
		}
		game.Moves = append(game.Moves, move)
	})
	if err != nil {
		return err
	}
	return pgn.Write(out, game)
}
