package main

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/framchess/fram/internal/cli"
)

const (
	foolsMate   = "[White \"Fool, A\"]\n[Black \"B\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n"
	brokenGame  = "[White \"C\"]\n\n1. e4 e5\n2. Ke3 *\n\n"
	openingGame = "[White \"B\"]\n[Black \"Fool, A\"]\n\n1. d4 d5 1/2-1/2\n\n"
)

// gameDir is a directory to run commands on files in.
type gameDir struct{ *testing.T }

func newGameDir(t *testing.T, games string) gameDir {
	t.Chdir(t.TempDir())
	t.Setenv("SLURM_ARRAY_TASK_ID", "")
	d := gameDir{t}
	d.write("in.pgn", games)
	return d
}

func (d gameDir) write(name, text string) {
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		d.Fatal(err)
	}
}

func (d gameDir) read(name string) string {
	data, err := os.ReadFile(name)
	if err != nil {
		d.Fatal(err)
	}
	return string(data)
}

func (d gameDir) runTo(ctx context.Context, stdout io.Writer, status int, args ...string) (stderr string) {
	d.Helper()
	var messages bytes.Buffer
	root := newRootCommand()
	root.SetOut(stdout)
	root.SetErr(&messages)
	if got := cli.Run(ctx, root, args); got != status {
		d.Fatalf("%q: status %d, want %d\n%s", args, got, status, &messages)
	}
	return messages.String()
}

func (d gameDir) run(status int, line string) (stdout, stderr string) {
	d.Helper()
	var out bytes.Buffer
	stderr = d.runTo(d.Context(), &out, status, strings.Fields(line)...)
	return out.String(), stderr
}

func (d gameDir) want(text string, parts ...string) {
	d.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			d.Errorf("no %q in\n%s", part, text)
		}
	}
}

func TestPGNGoesOnAfterErrors(t *testing.T) {
	d := newGameDir(t, foolsMate+brokenGame+openingGame)
	out, messages := d.run(1, "pgn --check missing.pgn in.pgn")
	d.want(out, "2 games, 2 errors\n")
	d.want(messages, "missing.pgn", "in.pgn:9: game 2: White's move 2: illegal move Ke3")
	out, _ = d.run(1, "pgn in.pgn")
	d.want(out, "2. g4 Qh4# 0-1", "1. d4 d5 1/2-1/2")
}

func TestPGNPackedFiles(t *testing.T) {
	d := newGameDir(t, strings.Repeat(foolsMate+openingGame, 50))
	plain, _ := d.run(0, "pgn in.pgn")
	for _, name := range []string{"out.pgn.gz", "out.pgn.zst"} {
		d.run(0, "pgn in.pgn -o "+name)
		packed := d.read(name)
		d.write("renamed.pgn", packed)
		if out, _ := d.run(0, "pgn renamed.pgn"); out != plain || len(packed) > len(plain)/4 {
			t.Errorf("%s takes %d bytes and reads as\n%s", name, len(packed), out)
		}
		d.write(name, packed[:len(packed)-20])
		_, messages := d.run(1, "pgn --check "+name)
		d.want(messages, name, "unexpected EOF")
	}
}

func TestOutputNeverReplacesAnInput(t *testing.T) {
	d := newGameDir(t, foolsMate)
	if err := os.Link("in.pgn", "alias.pgn"); err != nil {
		t.Skip(err)
	}
	for _, line := range []string{
		"pgn in.pgn -o ./in.pgn", "pgn in.pgn -o alias.pgn", "analyze in.pgn -o alias.pgn", "analyze in.pgn --html in.pgn",
		"analyze in.pgn --journal in.pgn", "analyze in.pgn -o x --html ./x", "analyze in.pgn -o - --json",
	} {
		d.run(2, line)
	}
	d.run(1, "pgn missing.pgn -o in.pgn")
	d.run(1, "analyze missing.pgn -o in.pgn")
	if left, _ := filepath.Glob("*"); d.read("in.pgn") != foolsMate || len(left) != 2 {
		t.Errorf("the input changed, or files were left: %q", left)
	}
}

func TestAnalyzeGames(t *testing.T) {
	d := newGameDir(t, foolsMate+brokenGame+openingGame)
	out, messages := d.run(1, "analyze in.pgn --nodes 500 -o out.pgn --html out.html")
	d.want(out, "Game 1: Fool, A - B, 0-1", "2. g4?? allows Qh4#", "Game 3: ")
	d.want(messages, "in.pgn:9: game 2: ")
	d.want(d.read("out.pgn"), "g4 $4", "[%eval #-1]")
	d.want(d.read("out.html"), "Allows Qh4#.", "</html>")

	first, _ := d.run(1, "analyze in.pgn --nodes 500 --shard 0/2")
	second, _ := d.run(1, "analyze in.pgn --nodes 500 --shard 1/2 --threads 1")
	if first+second != d.read("out.pgn") || first == "" || second == "" {
		t.Errorf("the shards do not add up:\n%s\n%s", first, second)
	}

	out, _ = d.run(1, "analyze in.pgn --nodes 500 --player fool")
	d.want(out, "Fool, A\n2 games: 0 won, 1 drawn, 1 lost", "As Black", "Game 1 against B: 2. g4??")
	d.write("in.pgn", foolsMate)
	_, messages = d.run(1, "analyze in.pgn --player Tal")
	d.want(messages, `no player is called "Tal"`, "Fool, A")
}

// interrupter is a user who presses Ctrl-C at the first sign of output.
type interrupter context.CancelFunc

func (cancel interrupter) Write(p []byte) (int, error) {
	cancel()
	return len(p), nil
}

func TestAnalyzeResumes(t *testing.T) {
	d := newGameDir(t, foolsMate+strings.Repeat(openingGame, 8))
	const line = "analyze in.pgn --nodes 500 --threads 1 -o out.pgn"
	ctx, cancel := context.WithCancel(t.Context())
	d.want(d.runTo(ctx, interrupter(cancel), 1, strings.Fields(line)...), "run the same command again", "interrupted")
	partial := d.read("out.pgn")
	d.want(partial, "g4 $4")
	_, messages := d.run(0, line)
	d.want(messages, "resuming from out.pgn.journal")
	whole, _ := d.run(0, "analyze in.pgn --nodes 500")
	if _, err := os.Stat("out.pgn.journal"); err == nil || d.read("out.pgn") != whole || len(partial) >= len(whole) {
		t.Errorf("the journal is left, or the result differs:\n%s", d.read("out.pgn"))
	}
}

func TestAnalyzePositions(t *testing.T) {
	const fen = "7k/8/6K1/8/8/8/8/R7 w - -"
	d := newGameDir(t, "")
	out, _ := d.run(0, "analyze "+fen+" 0 1 --depth 3")
	d.want(out, "#1  1. Ra8#", "Best move: Ra8#")
	_, messages := d.run(1, "analyze 8/8/8 w")
	d.want(messages, "malformed FEN")

	d.write("suite.txt", "# mates\n"+fen+" id \"one\";\nnonsense\n7k/5Q2/6K1/8/8/8/8/8 b - -\n")
	out, messages = d.run(1, "analyze suite.txt --depth 3")
	d.want(out, `id "one";`, "ce 32766; pm Ra8#; pv Ra8#;", "7k/5Q2")
	d.want(messages, "suite.txt: line 3")
	out, _ = d.run(1, "analyze suite.txt --depth 3 --lines 2 --json --html out.html")
	var document struct {
		Positions []struct{ Lines []struct{ SAN []string } }
	}
	if err := json.Unmarshal([]byte(out), &document); err != nil || len(document.Positions) != 2 || len(document.Positions[0].Lines) != 2 {
		t.Errorf("%v in %s", err, out)
	}
	d.want(d.read("out.html"), "<h2>one</h2>", "stalemate")
}
