package batch

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/framchess/fram/internal/cli/input"
	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/review/output"
	"github.com/framchess/fram/internal/review/reviewtest"
	"github.com/framchess/fram/internal/review/summary"
	"github.com/framchess/fram/internal/sys/shard"
)

const (
	foolsMate   = "[White \"Fool, A\"]\n[Black \"B\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n"
	brokenGame  = "[White \"C\"]\n\n1. e4 e5\n2. Ke3 *\n\n"
	openingGame = "[White \"B\"]\n[Black \"Fool, A\"]\n\n1. d4 d5 1/2-1/2\n\n"
)

var stdin = []string{"-"}

// newBatch returns a batch that reads text as its standard input, and the messages that it will print.
func newBatch(t *testing.T, text string) (*Batch, *bytes.Buffer) {
	t.Helper()
	var messages bytes.Buffer
	return &Batch{
		Files:   &input.Files{Context: t.Context(), Stdin: strings.NewReader(text), Stderr: &messages},
		Engines: reviewtest.Engines(t, 2, 1),
		Options: review.Options{Nodes: 500},
		Shard:   shard.Shard{Count: 1},
	}, &messages
}

// analyze writes PGN to the file at path and to stdout.
func analyze(t *testing.T, b *Batch, stdout io.Writer, path string) error {
	t.Helper()
	out, err := output.Open(stdout,
		output.Target{Path: path, Format: output.NewNotation},
		output.Target{Path: "-", Format: output.NewNotation})
	if err != nil {
		t.Fatal(err)
	}
	defer out.Abort()
	return b.Analyze(stdin, 1, out)
}

func want(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func TestShardsAddUpAroundABrokenGame(t *testing.T) {
	var whole, parts bytes.Buffer
	for s, out := range map[shard.Shard]*bytes.Buffer{{Count: 1}: &whole, {Count: 2}: &parts} {
		for s.Index = range s.Count {
			b, messages := newBatch(t, foolsMate+brokenGame+openingGame)
			b.Shard = s
			if err := analyze(t, b, out, ""); err == nil {
				t.Error("a broken game is no error")
			}
			want(t, messages.String(), "standard input:9: game 2: ")
		}
	}
	want(t, whole.String(), "g4 $4", "1. d4")
	if whole.String() != parts.String() {
		t.Errorf("the shards give\n%s\nand not\n%s", &parts, &whole)
	}
}

func TestUnknownPlayerLeavesOldOutput(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("out.pgn", []byte("old"), 0o666); err != nil {
		t.Fatal(err)
	}
	b, _ := newBatch(t, foolsMate)
	b.Player = summary.NewPlayer("Tal")
	err := analyze(t, b, io.Discard, "out.pgn")
	if kept, _ := os.ReadFile("out.pgn"); err == nil || string(kept) != "old" {
		t.Fatalf("error %v, and the file holds %q", err, kept)
	}
	want(t, err.Error(), `no player is called "Tal"`, "Fool, A")
}

// interrupter is a user who presses Ctrl-C at the first sign of output.
type interrupter context.CancelFunc

func (cancel interrupter) Write(p []byte) (int, error) {
	cancel()
	return len(p), nil
}

func TestResume(t *testing.T) {
	t.Chdir(t.TempDir())
	games := foolsMate + strings.Repeat(openingGame, 12)
	ctx, cancel := context.WithCancel(t.Context())
	b, messages := newBatch(t, games)
	b.Files.Context = ctx
	b.Journal = JournalBeside("-", "out.pgn")
	if err := analyze(t, b, interrupter(cancel), "out.pgn"); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	partial, _ := os.ReadFile("out.pgn")
	want(t, messages.String(), "run the same command again")
	want(t, string(partial), "g4 $4")

	var resumed, fresh bytes.Buffer
	b, messages = newBatch(t, games)
	b.Journal = "out.pgn.journal"
	if err := analyze(t, b, &resumed, "out.pgn"); err != nil {
		t.Fatal(err)
	}
	want(t, messages.String(), "resuming from out.pgn.journal")
	if _, err := os.Stat(b.Journal); err == nil {
		t.Error("the journal is left")
	}
	b, _ = newBatch(t, games)
	if err := analyze(t, b, &fresh, ""); err != nil {
		t.Fatal(err)
	}
	if resumed.String() != fresh.String() || len(partial) >= fresh.Len() {
		t.Errorf("after %d bytes, resuming gave\n%s", len(partial), &resumed)
	}
}
