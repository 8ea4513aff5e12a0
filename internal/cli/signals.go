package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

// exitBrokenPipe is what a shell reports for a program that SIGPIPE has killed.
const exitBrokenPipe = 141

var errBrokenPipe = errors.New("nobody reads the output")

// Main runs root on the process's arguments and exits. Ctrl-C, SIGTERM, SIGHUP or a broken standard
// stream cancels the command's context, so that it can save its work and remove its temporary
// files. A second Ctrl-C or SIGTERM kills the process.
func Main(root *cobra.Command) {
	cobra.MousetrapHelpText = "" // let Windows users start a command by double-clicking it
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)

	// A closing terminal may send SIGHUP twice, so it stays caught. Under nohup it stays ignored.
	if !signal.Ignored(syscall.SIGHUP) {
		ctx, _ = signal.NotifyContext(ctx, syscall.SIGHUP)
	}

	// Sockets raise SIGPIPE too, so it is the failed write that cancels, not the signal.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, cancel := context.WithCancelCause(ctx)
	root.SetOut(watchedStream{os.Stdout, cancel})
	root.SetErr(watchedStream{os.Stderr, cancel})

	status := Run(ctx, root, os.Args[1:])
	if context.Cause(ctx) == errBrokenPipe {
		status = exitBrokenPipe
	}
	os.Exit(status)
}

// watchedStream is a standard stream that cancels the command when its reader has gone.
type watchedStream struct {
	file   *os.File
	cancel context.CancelCauseFunc
}

func (s watchedStream) Fd() uintptr                { return s.file.Fd() }
func (s watchedStream) Stat() (os.FileInfo, error) { return s.file.Stat() }

func (s watchedStream) Write(p []byte) (int, error) {
	n, err := s.file.Write(p)
	if errors.Is(err, syscall.EPIPE) {
		s.cancel(errBrokenPipe)
	}
	return n, err
}
