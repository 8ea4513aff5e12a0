package input

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/sys/textfile"
)

// Argument is [Position] for a command's argument, where "-" means the FEN on standard input.
func Argument(cmd *cobra.Command, arg string) (chess.Position, error) {
	if arg != "-" {
		return Position(cmd.ErrOrStderr(), arg)
	}
	stdin, err := cli.Open(cmd, arg)
	if err != nil {
		return chess.Position{}, err
	}
	defer stdin.Close()
	text, err := io.ReadAll(io.LimitReader(textfile.NewReader(stdin), 4096))
	if err != nil {
		return chess.Position{}, err
	}
	return Position(cmd.ErrOrStderr(), string(text))
}
