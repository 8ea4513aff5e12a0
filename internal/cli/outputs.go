package cli

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
)

// CheckOutputs refuses to write over an input, under any of its names, or twice to one file. An
// output of "" is not wanted, and "-" is a standard stream. Errors are UsageErrors.
func CheckOutputs(cmd *cobra.Command, inputs []string, outputs ...string) error {
	taken := map[string]bool{}
	for _, output := range outputs {
		if output == "" {
			continue
		}
		full := fullName(output)
		if taken[full] {
			return Usagef("two outputs would both go to %s", outputName(output))
		}
		taken[full] = true

		written := regularFile(output, cmd.OutOrStdout())
		if written == nil {
			continue
		}
		for _, input := range inputs {
			if os.SameFile(written, regularFile(input, cmd.InOrStdin())) {
				return Usagef("%s is also an input; write to another file", outputName(output))
			}
		}
	}
	return nil
}

func fullName(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	full, _ := filepath.Abs(path)
	return full
}

// regularFile describes path, or stream for "-". It returns nil unless that is a regular file.
func regularFile(path string, stream any) os.FileInfo {
	info, err := os.Stat(path)
	if path == "-" {
		file, ok := stream.(osFile)
		if !ok {
			return nil
		}
		info, err = file.Stat()
	}
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	return info
}

func outputName(path string) string {
	if path == "-" {
		return "standard output"
	}
	return path
}
