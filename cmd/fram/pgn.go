package main

import (
	"bufio"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/pgn"
)

func newPGNCommand() *cobra.Command {
	var check bool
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
			if err := checkOutputs(cmd, paths, output); err != nil {
				return err
			}
			files := &gameFiles{cmd: cmd}
			if check || output != "-" || !cli.IsTerminal(cmd.OutOrStdout()) {
				files.bar = cli.NewProgress(cmd.ErrOrStderr(), totalSize(paths), "bytes")
				files.onRead = files.bar.Add
				defer files.bar.Close()
			}
			if check {
				return checkGames(files, paths)
			}
			return rewriteGames(files, paths, output)
		},
	}
	cmd.Flags().BoolVar(&check, "check", false, `print only "N games, N errors"`)
	cmd.Flags().StringVarP(&output, "output", "o", "-", "write to `FILE`, packed if it ends in .gz or .zst")
	return cmd
}

// totalSize returns 0 if the size of any input is unknown.
func totalSize(paths []string) (size int64) {
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() {
			return 0
		}
		size += info.Size()
	}
	return size
}

// eachGame returns how many sound games there were.
func eachGame(files *gameFiles, paths []string, visit func(*pgn.Game) error) (games int, err error) {
	for _, path := range paths {
		err := files.open(path, func(in *bufio.Reader) error {
			return files.games(path, in, func(g *pgn.Game, _, _ int) error {
				games++
				return visit(g)
			})
		})
		if err != nil {
			return games, err
		}
	}
	return games, nil
}

func checkGames(files *gameFiles, paths []string) error {
	files.mode = pgn.CheckOnly
	games, err := eachGame(files, paths, func(*pgn.Game) error { return nil })
	if err != nil {
		return err
	}
	files.bar.Close()
	if _, err := fmt.Fprintf(files.cmd.OutOrStdout(), "%d games, %d errors\n", games, files.errors); err != nil {
		return err
	}
	return files.failure()
}

func rewriteGames(files *gameFiles, paths []string, output string) error {
	buffer := bufio.NewWriterSize(files.cmd.OutOrStdout(), 64<<10)
	defer buffer.Flush()
	out, finish := io.Writer(buffer), buffer.Flush
	if output != "-" {
		file, err := createOutput(output)
		if err != nil {
			return err
		}
		defer file.file.Abort()
		out, finish = file, file.commit
	}
	games, err := eachGame(files, paths, func(g *pgn.Game) error { return pgn.Write(out, g) })
	if err != nil {
		return err
	}
	if games > 0 || files.errors == 0 { // a mistyped input must not empty the output
		if err := finish(); err != nil {
			return err
		}
	}
	return files.failure()
}
