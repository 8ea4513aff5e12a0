//go:build unix

package uci

import (
	"os/exec"
	"syscall"
)

// startInOwnGroup lets killGroup reach an engine behind a script. It also keeps a terminal's Ctrl-C from
// the engine, so that the caller can still ask for its move.
func startInOwnGroup(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func killGroup(cmd *exec.Cmd) { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
