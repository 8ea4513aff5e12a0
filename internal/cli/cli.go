// Package cli holds what every Fram command shares: exit statuses, signals, the version, progress,
// and opening the files named on a command line.
package cli

import (
	"context"
	"errors"
	"fmt"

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

// Run runs root on args, reports any error on root's error stream and returns the exit status.
func Run(ctx context.Context, root *cobra.Command, args []string) int {
	if root.Version == "" {
		root.Version = Version()
	}
	root.SetVersionTemplate("{{.Name}} {{.Version}}\n")
	root.SilenceErrors = true
	root.SilenceUsage = true
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args

	// Cobra's own errors have no type, but all of them come before a command starts.
	started := false
	onStart(root, func() { started = true })
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return ExitOK
	}
	_, misused := errors.AsType[*UsageError](err)
	switch {
	case misused || !started:
		root.PrintErrf("%s: %v\nRun '%s --help' for usage.\n", root.Name(), err, cmd.CommandPath())
		return ExitUsage
	case context.Cause(ctx) == errBrokenPipe: // the reader, such as head, has what it wants
	case ctx.Err() != nil && errors.Is(err, context.Canceled):
		root.PrintErrf("%s: interrupted\n", root.Name())
	default:
		root.PrintErrf("%s: %v\n", root.Name(), err)
	}
	return ExitFailure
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
