//go:build linux

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/framchess/fram/internal/sys/testenv"
)

// startOnPipe runs a command that reads the named pipe in.pgn, and returns the pipe's other end.
func startOnPipe(t *testing.T, cmd *exec.Cmd) *os.File {
	cmd.Dir = t.TempDir()
	path := filepath.Join(cmd.Dir, "in.pgn")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	watchdog := time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() })
	t.Cleanup(func() { watchdog.Stop() })
	pipe, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = pipe.Close() })
	return pipe
}

func wantCleanExit(t *testing.T, cmd *exec.Cmd, status int) {
	t.Helper()
	_ = cmd.Wait()
	left, _ := filepath.Glob(filepath.Join(cmd.Dir, ".fram-*"))
	if cmd.ProcessState.ExitCode() != status || left != nil {
		t.Errorf("%q: %v, and left %q", cmd.Args[1:], cmd.ProcessState, left)
	}
}

func TestSignalsLeaveNothingBehind(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the program")
	}
	// A signal that is caught here is not ignored by a child, as it would be under nohup.
	caught := make(chan os.Signal, 1)
	signal.Notify(caught, syscall.SIGHUP)
	defer signal.Stop(caught)

	fram := testenv.Build(t, "cmd/fram")
	for _, line := range []string{
		"pgn in.pgn -o out.pgn", "pgn in.pgn --threads 1 --split Event -o out.pgn",
		"book make in.pgn -o out.bin", "analyze in.pgn --nodes 100 -o out.pgn --html out.html",
	} {
		for _, sent := range []syscall.Signal{syscall.SIGINT, syscall.SIGHUP} {
			cmd := exec.Command(fram, strings.Fields(line)...)
			pipe := startOnPipe(t, cmd)
			// More than a pipe holds, so that the command is in the midst of the second game.
			_, _ = io.WriteString(pipe, foolsMate+strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", 20_000))
			_ = cmd.Process.Signal(sent)
			wantCleanExit(t, cmd, 1)
		}
	}

	cmd := exec.Command(fram, "pgn", "in.pgn", "--threads", "1", "-o", "out.pgn")
	messages, err := cmd.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	pipe := startOnPipe(t, cmd)
	_, _ = io.WriteString(pipe, strings.Repeat(brokenGame, 20))
	_, _ = bufio.NewReader(messages).ReadString('\n')
	_ = messages.Close()
	_, _ = io.WriteString(pipe, strings.Repeat(brokenGame, 20))
	wantCleanExit(t, cmd, 128+int(syscall.SIGPIPE))
}
