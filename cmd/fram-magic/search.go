package main

import (
	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/front/finder"
	"github.com/framchess/fram/magic"
)

func newFoldCommand() *cobra.Command {
	var job finder.Job
	var add bool
	cmd := &cobra.Command{
		Use:   "fold",
		Short: "Make a FoldingHash table: 256 lines, 32-bit multiplications",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			p := magic.Sliders{Scheme: magic.FoldXor}
			if add {
				p.Scheme = magic.FoldAdd
			}
			return finder.Search(cmd, &job, p, magic.Search)
		},
	}
	addSearchFlags(cmd, &job, "30s")
	addPackingFlags(cmd, &job)
	cmd.Flags().BoolVar(&add, "add", false, "fold with + and a factor for each line, not with the published ^ and 3")
	return cmd
}

func newChessCommand() *cobra.Command {
	var job finder.Job
	var scheme chessFlags
	var rookBits, bishopBits int
	cmd := &cobra.Command{
		Use:   "chess",
		Short: "Make a table of rook and bishop magics",
		Long:  "Make one overlapped table of rook and bishop magics: by default black, with a fixed shift.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			p, err := scheme.problem()
			if err != nil {
				return err
			}
			p.RookBits, p.BishopBits = rookBits, bishopBits
			return finder.Search(cmd, &job, p, magic.Search)
		},
	}
	addSearchFlags(cmd, &job, "30s")
	addPackingFlags(cmd, &job)
	scheme.add(cmd)
	cmd.Flags().IntVar(&rookBits, "rook-bits", 0, "the bits that the fixed shift leaves for rooks (default 12 on 8x8)")
	cmd.Flags().IntVar(&bishopBits, "bishop-bits", 0, "the same for bishops (default 9 on 8x8)")
	return cmd
}
