package main

import (
	"strings"
	"testing"

	"github.com/framchess/fram/internal/cli"
)

func TestSolveCommand(t *testing.T) {
	const morphy, cooked = "kbK5/pp6/1P6/8/8/8/8/R7 w - - ", "k7/8/2K5/8/8/8/8/7R w - - "
	for _, c := range []struct {
		input, args, want string
		status            int
	}{
		{"", morphy + "--mate 4", "    1... bxa6 2. b7#\n", cli.ExitOK},
		{"", morphy + "--mate 4", " 2. Rxa7#\nmate in 2: Ra6\n", cli.ExitOK},
		{"", cooked + "--mate 2", "\nmate in 2: Kb6 Kc7\n", cli.ExitOK},
		{"", "5r1k/6pp/8/6N1/8/8/8/K1Q5 w - - --mate 1", "no mate in 1\n", cli.ExitOK},
		{"", "startpos --mate 30 --movetime 20", "unknown: stopped while trying mate in ", cli.ExitFailure},
		{"", morphy, "--mate 3", cli.ExitUsage},
		{"", morphy + "--mate 0", "must be from 1 to 120", cli.ExitUsage},
		{morphy + "dm 2;\n" + cooked + "bm #2;", "-", "2 positions: 2 mates (1 cooked), 0 without", cli.ExitOK},
		{morphy + `dm 3; id "Morphy";`, "-", `"Morphy": mate in 2: Ra6 (stated as 3)`, cli.ExitFailure},
		{"k7/8/1K6/8/8/8/8/7R b - - bm #-1;", "- --variations", "1... Kb8 2. Rh8#\n", cli.ExitOK},
		{morphy + "\nno position\n" + cooked + "dm 2;", "-", "1 positions: 1 mates", cli.ExitFailure},
	} {
		var out strings.Builder
		root := newRootCommand()
		root.SetIn(strings.NewReader(c.input))
		root.SetOut(&out)
		root.SetErr(&out)
		status := cli.Run(t.Context(), root, strings.Fields("solve --hash 1 "+c.args))
		if status != c.status || !strings.Contains(out.String(), c.want) {
			t.Errorf("%q %s: status %d and\n%s", c.input, c.args, status, &out)
		}
	}
}
