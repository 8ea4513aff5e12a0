package main

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/cli/input"
	"github.com/framchess/fram/internal/front/book"
)

func newBookCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "book", Short: "Make and show Polyglot opening books", Args: cobra.NoArgs}
	cmd.RunE = func(*cobra.Command, []string) error { return cli.Usagef(`want "book make" or "book show"`) }
	cmd.AddCommand(newBookMakeCommand(), newBookShowCommand())
	return cmd
}

func newBookMakeCommand() *cobra.Command {
	var recipe book.Recipe
	var text input.Options
	var output string
	cmd := &cobra.Command{
		Use:     "make FILE.pgn... -o BOOK.bin",
		Short:   "Make a book from games; a move weighs 2 for each win and 1 for each draw",
		Example: "  fram book make games.pgn.zst --depth 20 --min-games 3 -o book.bin",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := cli.CheckOutputs(cmd, paths, output); err != nil {
				return err
			}
			return book.Make(input.NewFiles(cmd, text), paths, recipe, output, cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "-", "write the book to `FILE`")
	cmd.Flags().UintVar(&recipe.Depth, "depth", 30, "take the first `N` plies of each game; 0 for all")
	cmd.Flags().UintVar(&recipe.MinGames, "min-games", 1, "leave out moves played in fewer than `N` games")
	cmd.Flags().UintVar(&recipe.MaxGames, "max-games", 0, "read only the first `N` games")
	cmd.Flags().StringVar(&recipe.Side, "side", "both", "take the moves of this `SIDE`: white, black or both")
	cmd.Flags().BoolVar(&recipe.IgnoreResults, "ignore-results", false, "weigh a move by its number of games, and keep moves that only lost")
	text.AddFlags(cmd)
	return cmd
}

func newBookShowCommand() *cobra.Command {
	var view book.View
	cmd := &cobra.Command{
		Use:     "show BOOK.bin [FEN]",
		Short:   "Show a book's moves, with their weights and the openings' names",
		Example: `  fram book show book.bin --moves "1. e4 c5" --depth 4 --min-weight 10`,
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			start, err := input.Position(cmd.ErrOrStderr(), cmp.Or(strings.Join(args[1:], " "), "startpos"))
			if err != nil {
				return err
			}
			return book.Show(cmd.Context(), cmd.OutOrStdout(), args[0], start, view)
		},
	}
	cmd.Flags().StringVar(&view.Moves, "moves", "", "start after these `MOVES`")
	cmd.Flags().UintVar(&view.Depth, "depth", 1, "follow the book for `N` plies; 0 for all")
	cmd.Flags().UintVar(&view.MinWeight, "min-weight", 0, "leave out moves that weigh less than `N`")
	cmd.Flags().BoolVar(&view.JSON, "json", false, "print JSON")
	return cmd
}
