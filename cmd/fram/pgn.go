package main

import (
	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/cli/input"
	"github.com/framchess/fram/internal/front/extract"
)

func newPGNCommand() *cobra.Command {
	var o extract.Options
	var text input.Options
	cmd := &cobra.Command{
		Use:   "pgn FILE...",
		Short: "Check, select, convert or split games",
		Long: `Read games, replay every move and variation, and write them in order. Files may
be packed with gzip, zstd or bzip2; "-" is standard input. A game must fit every
selecting flag; repeat one to accept any of its values.

A broken game is reported with its file, line and number, and left out. The
other games are still written, and the exit status is 1.`,
		Example: `  fram pgn --check games.pgn.zst
  fram pgn old.pgn more.pgn.gz --unique --strip comments -o clean.pgn
  fram pgn games.pgn --player Carlsen --since 2020 --opening Najdorf
  fram pgn games.pgn --position "1. d4 Nf6 2. c4 e6" --format fen --at 20`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			o.CheckOutput = func(path string) error { return cli.CheckOutputs(cmd, paths, path) }
			files := input.NewFiles(cmd, text)
			if o.Check || o.Output != "-" || !cli.IsTerminal(cmd.OutOrStdout()) {
				files.Bar = cli.NewProgress(cmd.ErrOrStderr(), input.TotalSize(paths), "bytes")
				files.OnRead = files.Bar.Add
				defer files.Bar.Close()
			}
			return extract.Run(files, paths, cmd.OutOrStdout(), o)
		},
	}
	f := cmd.Flags()
	f.SortFlags = false
	f.BoolVar(&o.Check, "check", false, `print only "N games, N errors"`)
	f.StringArrayVar(&o.Players, "player", nil, "select the games of the player `NAME`")
	f.StringArrayVar(&o.White, "white", nil, "select the games that `NAME` played as White")
	f.StringArrayVar(&o.Black, "black", nil, "select the games that `NAME` played as Black")
	f.IntVar(&o.MinElo, "min-elo", 0, "select games with both players rated at least `N`")
	f.IntVar(&o.MaxElo, "max-elo", 0, "select games with both players rated at most `N`")
	f.StringVar(&o.Since, "since", "", "select games from `DATE` on: 2024, 2024-05 or 2024-05-17")
	f.StringVar(&o.Until, "until", "", "select games up to the end of `DATE`")
	f.StringSliceVar(&o.Results, "result", nil, "select by `RESULT`: 1-0, 0-1, draw or *")
	f.StringSliceVar(&o.Codes, "eco", nil, "select by the opening's `CODE`: B, B90 or B20-B99")
	f.StringArrayVar(&o.Openings, "opening", nil, "select games with `TEXT` in the name of their opening")
	f.StringArrayVar(&o.Positions, "position", nil, "select games that reach `POSITION`: a FEN, or moves from the start")
	f.StringArrayVar(&o.Tags, "tag", nil, "select games whose tag holds some text, given as `NAME=TEXT`")
	f.IntVar(&o.MinPlies, "min-plies", 0, "select games of at least `N` plies")
	f.IntVar(&o.MaxPlies, "max-plies", 0, "select games of at most `N` plies")
	f.BoolVar(&o.Invert, "invert", false, "take the games that are not selected")
	f.StringVar(&o.Unique, "unique", "", "drop later copies of a game; --unique=moves ignores who played it")
	f.Lookup("unique").NoOptDefVal = "games"
	f.StringSliceVar(&o.Strip, "strip", nil, "leave out `PARTS`: comments, commands, glyphs, variations, tags")
	f.StringVar(&o.Format, "format", "pgn", "write `FORMAT`: pgn, or lines of fen, epd or json")
	f.StringVar(&o.At, "at", "end", "write the FEN or EPD after `PLIES`: a number, end or all")
	f.IntVar(&o.Width, "width", 79, "break PGN's lines at `N` bytes, or never for 0")
	f.StringVarP(&o.Output, "output", "o", "-", "write to `FILE`, packed if it ends in .gz or .zst")
	f.StringVar(&o.Split, "split", "", "write a file for each `PART`: a number of games, year, or a tag such as Event")
	f.IntVar(&o.Threads, "threads", 0, "read on `N` threads (default: all cores)")
	text.AddFlags(cmd)
	return cmd
}
