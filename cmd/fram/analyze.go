package main

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/cli"
)

func newAnalyzeCommand() *cobra.Command {
	var flags engineFlags
	var limits engine.Limits
	var movetime, lines int
	cmd := &cobra.Command{
		Use:   "analyze FEN",
		Short: "Show the best moves in a position",
		Long:  `Search a position, given as FEN or as "startpos", and print the best lines. Scores are from White's side.`,
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if movetime < 0 || limits.Depth < 0 {
				return cli.Usagef("--movetime and --depth cannot be negative")
			}
			if movetime == 0 && limits.Depth == 0 && limits.Nodes == 0 {
				movetime = 3000
			}
			limits.MoveTime = time.Duration(movetime) * time.Millisecond
			fen := strings.Join(args, " ")
			if fen == "startpos" {
				fen = chess.StartFEN
			}
			p, err := chess.ParseFEN(fen)
			if err != nil {
				return err
			}
			e, err := flags.open("MultiPV=" + strconv.Itoa(lines))
			if err != nil {
				return err
			}
			defer func() { _ = e.Close() }()
			result, err := e.Search(cmd.Context(), chess.NewGameFrom(p), limits)
			if err != nil {
				return err
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), formatLines(p, result))
			return err
		},
	}
	flags.register(cmd, 64)
	cmd.Flags().IntVar(&movetime, "movetime", 0, "search for `MS` milliseconds (default 3000)")
	cmd.Flags().Uint64Var(&limits.Nodes, "nodes", 0, "search `N` nodes")
	cmd.Flags().IntVar(&limits.Depth, "depth", 0, "search `N` plies deep")
	cmd.Flags().IntVar(&lines, "lines", 3, "show the best `N` moves")
	return cmd
}

func formatLines(p chess.Position, result engine.Result) string {
	text := p.Diagram() + "\n\n"
	if result.Move == chess.NoMove {
		return text + "The game is over: " + p.Outcome().String() + "\n"
	}
	for _, line := range result.Lines {
		score := line.Score
		if p.Turn() == chess.Black {
			score = score.Negate()
		}
		text += fmt.Sprintf("%7v  %s\n", score, p.FormatLine(line.Moves))
	}
	return text + fmt.Sprintf("\nBest move: %s (depth %d, %d nodes)\n", p.SAN(result.Move), result.Depth, result.Nodes)
}
