//go:build !unix

package uci

import "os/exec"

// Without process groups, only the program that was started is ended.

func startInOwnGroup(*exec.Cmd) {}

func killGroup(*exec.Cmd) {}
