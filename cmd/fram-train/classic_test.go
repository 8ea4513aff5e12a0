package main

import (
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/learn/games/gamestest"
)

func TestClassicCommand(t *testing.T) {
	data := gamestest.File(t, gamestest.Encode(t, gamestest.Random(t, 1, 10)))
	output := filepath.Join(t.TempDir(), "tuned.go")
	stdout, stderr, status := invoke(t, nil, "classic", data, "--epochs", "2", "-o", output)
	if status != 0 || !strings.Contains(stdout, "held out") || !strings.Contains(stderr, "gave only") {
		t.Fatalf("status %d\n%s%s", status, stdout, stderr)
	}
	want, _ := os.ReadFile(output)
	if _, err := parser.ParseFile(token.NewFileSet(), output, want, 0); err != nil {
		t.Error(err)
	}

	for _, flags := range [][]string{{"--epochs", "0"}, {"--result-share", "NaN"}, {"--positions", "1G"}, {"-o", data}} {
		if _, stderr, status := invoke(t, nil, append([]string{"classic", data, "-o", output}, flags...)...); status != cli.ExitUsage {
			t.Errorf("%v: status %d, %s", flags, status, stderr)
		}
	}
	_, stderr, status = invoke(t, nil, "classic", gamestest.File(t, []byte("1. e4 e5")), "-o", output)
	if got, _ := os.ReadFile(output); status != cli.ExitFailure || string(got) != string(want) {
		t.Errorf("a file of another kind: status %d, %s; the old weights must stay", status, stderr)
	}
}
