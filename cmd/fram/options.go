package main

import (
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/cli"
)

// engineFlags are the flags of every command that searches.
type engineFlags struct {
	threads, hash int
	options       []string
}

func (f *engineFlags) register(cmd *cobra.Command, hash int) {
	cmd.Flags().IntVar(&f.threads, "threads", 1, "search with `N` threads")
	cmd.Flags().IntVar(&f.hash, "hash", hash, "hash table size in `MiB`")
	cmd.Flags().StringArrayVar(&f.options, "option", nil, "set an engine option, as `NAME=VALUE`; may be repeated")
}

// open returns an engine set up as the flags ask, and with any further NAME=VALUE options.
func (f *engineFlags) open(more ...string) (*engine.Engine, error) {
	e, err := engine.New()
	if err != nil {
		return nil, err
	}
	options := append([]string{"Threads=" + strconv.Itoa(f.threads), "Hash=" + strconv.Itoa(f.hash)}, more...)
	for _, option := range append(options, f.options...) {
		name, value, _ := strings.Cut(option, "=")
		if err := e.SetOption(name, value); err != nil {
			_ = e.Close()
			return nil, &cli.UsageError{Err: err}
		}
	}
	return e, nil
}
