//go:build linux || darwin || freebsd || netbsd || openbsd

package selfplay

import (
	"errors"
	"os"
	"syscall"
)

// heldElsewhere locks the file until it is closed, unless another process has. Some cluster file
// systems have no locks, which is no reason to refuse to work there.
func heldElsewhere(f *os.File) bool {
	return errors.Is(syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}
