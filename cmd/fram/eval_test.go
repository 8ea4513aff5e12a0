package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/framchess/fram/internal/cli"
)

func runEval(t *testing.T, stdin string, args ...string) (output string, status int) {
	var out strings.Builder
	root := newRootCommand()
	root.SetIn(strings.NewReader(stdin))
	root.SetOut(&out)
	root.SetErr(&out)
	status = cli.Run(t.Context(), root, append([]string{"eval"}, args...))
	return out.String(), status
}

func TestEvalCommand(t *testing.T) {
	const queenDown = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 0 1"
	output, _ := runEval(t, "", queenDown, "--json")
	var got struct {
		Classic, NNUE int
		Attacks       struct{ White, Black []int }
	}
	if err := json.Unmarshal([]byte(output), &got); err != nil {
		t.Fatal(err, output)
	}
	if got.Classic > -200 || got.NNUE > -200 || len(got.Attacks.Black) != 64 || got.Attacks.White[11] != 4 || got.Attacks.Black[51] != 3 {
		t.Errorf("got %+v", got)
	}

	text, _ := runEval(t, "", strings.Fields(queenDown)...)
	if piped, _ := runEval(t, "\ufeff"+queenDown+"\r\n", "-"); piped != text || !strings.Contains(text, "Passed pawns") {
		t.Errorf("from arguments:\n%s\nfrom standard input:\n%s", text, piped)
	}
	if output, status := runEval(t, "", "8/8/8/8/8/8/8/K7 w - -"); status != cli.ExitFailure || !strings.Contains(output, "king") {
		t.Errorf("a missing king: status %d, %q", status, output)
	}
	if _, status := runEval(t, ""); status != cli.ExitUsage {
		t.Errorf("no FEN: status %d", status)
	}
}
