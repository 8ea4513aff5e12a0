package main

import (
	"strings"
	"testing"

	"github.com/framchess/fram/internal/cli"
)

func TestSuiteCommand(t *testing.T) {
	const board = "7k/8/6K1/8/8/8/8/R7 w - - "
	for _, c := range []struct {
		input, flags, want string
		status             int
	}{
		{board + "bm Ra8#\n" + board + "am Ra8#", "--depth 3 -j 2 -q", "solved 1/2", cli.ExitOK},
		{board + "bm #-1", "--nodes 500", "mate of the wrong sign: #1", cli.ExitFailure},
		{"\n" + board + "bm Rb8", "--nodes 500", "standard input: line 2: bm: ", cli.ExitFailure},
		{board + "bm Ra8#", "--nodes 0", "--nodes must be at least 1", cli.ExitUsage},
	} {
		var out strings.Builder
		root := newRootCommand()
		root.SetIn(strings.NewReader(c.input))
		root.SetOut(&out)
		root.SetErr(&out)
		status := cli.Run(t.Context(), root, strings.Fields("suite - "+c.flags))
		if status != c.status || !strings.Contains(out.String(), c.want) {
			t.Errorf("%q %s: status %d and\n%s", c.input, c.flags, status, &out)
		}
	}
}
