// Package cli holds what every Fram command shares: exit statuses, Ctrl-C, the version, progress
// bars, standard input and shards.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

// The exit statuses.
const (
	ExitOK      = 0
	ExitFailure = 1 // bad input, a failed check, or work left unfinished
	ExitUsage   = 2
)

// UsageError is a mistake on the command line. Errors that cobra finds need no such wrapping.
type UsageError struct{ Err error }

func (e *UsageError) Error() string { return e.Err.Error() }
func (e *UsageError) Unwrap() error { return e.Err }

// Usagef formats a UsageError.
func Usagef(format string, args ...any) error { return &UsageError{fmt.Errorf(format, args...)} }

// Main runs root on the process's arguments and exits. The first Ctrl-C or SIGTERM cancels the
// command's context; a second one kills the process.
func Main(root *cobra.Command) {
	cobra.MousetrapHelpText = "" // let Windows users start a command by double-clicking it
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	os.Exit(Run(ctx, root, os.Args[1:]))
}

// Run runs root on args, reports any error on root's error stream and returns the exit status.
func Run(ctx context.Context, root *cobra.Command, args []string) int {
	if root.Version == "" {
		root.Version = Version()
	}
	root.SetVersionTemplate("{{.Name}} {{.Version}}\n")
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args

	// Cobra's own errors have no type, but all of them come before a command starts.
	started := false
	onStart(root, func() { started = true })
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return ExitOK
	}
	message, status := err.Error(), ExitFailure
	if usage := new(*UsageError); !started || errors.As(err, usage) {
		message, status = fmt.Sprintf("%s\nRun '%s --help' for usage.", message, cmd.CommandPath()), ExitUsage
	} else if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		message = "interrupted"
	}
	root.PrintErrf("%s: %s\n", root.Name(), message)
	return status
}

func onStart(cmd *cobra.Command, note func()) {
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			note()
			return run(cmd, args)
		}
	}
	for _, sub := range cmd.Commands() {
		onStart(sub, note)
	}
}
