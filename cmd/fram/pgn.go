package main

import (
	"bufio"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/cli/input"
	"github.com/framchess/fram/internal/sys/packed"
	"github.com/framchess/fram/pgn"
)

func newPGNCommand() *cobra.Command {
	var check bool
	var text input.Options
	var output string
	cmd := &cobra.Command{
		Use:   "pgn FILE...",
		Short: "Check PGN files, or rewrite them in standard form",
		Long: `Read games, replay every move and variation, and write them in PGN's export
format. Files may be packed with gzip, zstd or bzip2; "-" is standard input.

A broken game is reported with its file, line and number, and left out. The
other games are still written, and the exit status is 1.`,
		Example: `  fram pgn --check games.pgn.zst
  fram pgn old.pgn more.pgn.gz -o clean.pgn`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if check && output != "-" {
				return cli.Usagef("--check writes no games, so it cannot go with --output")
			}
			if err := cli.CheckOutputs(cmd, paths, output); err != nil {
				return err
			}
			files := input.NewFiles(cmd, text)
			if check || output != "-" || !cli.IsTerminal(cmd.OutOrStdout()) {
				files.Bar = cli.NewProgress(cmd.ErrOrStderr(), input.TotalSize(paths), "bytes")
				files.OnRead = files.Bar.Add
				defer files.Bar.Close()
			}
			if check {
				return checkGames(cmd.OutOrStdout(), files, paths)
			}
			return rewriteGames(cmd.OutOrStdout(), files, paths, output)
		},
	}
	cmd.Flags().BoolVar(&check, "check", false, `print only "N games, N errors"`)
	cmd.Flags().StringVarP(&output, "output", "o", "-", "write to `FILE`, packed if it ends in .gz or .zst")
	text.AddFlags(cmd)
	return cmd
}

// eachGame returns how many sound games there were.
func eachGame(files *input.Files, paths []string, visit func(*pgn.Game) error) (games int, err error) {
	err = files.EachGame(paths, func(g *pgn.Game) error {
		games++
		return visit(g)
	})
	return games, err
}

func checkGames(out io.Writer, files *input.Files, paths []string) error {
	files.Mode = pgn.CheckOnly
	games, err := eachGame(files, paths, func(*pgn.Game) error { return nil })
	if err != nil {
		return err
	}
	files.Bar.Close()
	if _, err := fmt.Fprintf(out, "%d games, %d errors\n", games, files.Errors); err != nil {
		return err
	}
	return files.Failure()
}

func rewriteGames(out io.Writer, files *input.Files, paths []string, output string) error {
	buffer := bufio.NewWriterSize(out, 64<<10)
	defer buffer.Flush()
	out, finish := io.Writer(buffer), buffer.Flush
	if output != "-" {
		file, err := packed.Create(output)
		if err != nil {
			return err
		}
		defer file.Abort()
		out, finish = file, file.Commit
	}
	games, err := eachGame(files, paths, func(g *pgn.Game) error { return pgn.Write(out, g) })
	if err != nil {
		return err
	}
	if games > 0 || files.Errors == 0 { // a mistyped input must not empty the output
		if err := finish(); err != nil {
			return err
		}
	}
	return files.Failure()
}
