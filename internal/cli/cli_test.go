package cli

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestExitStatuses(t *testing.T) {
	for args, want := range map[string]int{
		"": 0, "--version": 0, "--help": 0, "fail": 1, "read": 1, "misuse": 2, "nonsense": 2, "fail --nonsense": 2, "fail extra": 2,
	} {
		ctx, cancel := context.WithCancel(t.Context())
		returning := func(name string, err error) *cobra.Command {
			return &cobra.Command{Use: name, Args: cobra.NoArgs, RunE: func(*cobra.Command, []string) error { return err }}
		}
		root := returning("tool", nil)
		root.AddCommand(returning("fail", errors.New("bad")), returning("misuse", Usagef("bad")), &cobra.Command{
			Use: "read",
			RunE: func(cmd *cobra.Command, _ []string) error {
				in, _ := OpenRaw(cmd, "-")
				cancel()
				_, err := io.ReadAll(in)
				return err
			},
		})
		var stderr strings.Builder
		silent, _ := io.Pipe()
		root.SetIn(silent)
		root.SetOut(io.Discard)
		root.SetErr(&stderr)
		if got := Run(ctx, root, strings.Fields(args)); got != want || (stderr.Len() > 0) != (want != 0) {
			t.Errorf("%q: status %d with %q, want %d", args, got, &stderr, want)
		}
		cancel()
		silent.Close()
	}
}

func TestModuleVersion(t *testing.T) {
	for v, want := range map[string]string{"(devel)": "dev", "v1.2.3": "1.2.3", "v0.0.0-20260101000000-abcdef": "dev-abcdef"} {
		if got := moduleVersion(v); got != want {
			t.Errorf("%s: got %s", v, got)
		}
	}
}
