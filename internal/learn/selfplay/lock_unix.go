//go:build linux || darwin || freebsd || netbsd || openbsd

package selfplay

import (
	"errors"
	"os"
	"syscall"
)

// lockFile locks the file until it is closed. If another process has, it waits or returns errLocked.
func lockFile(f *os.File, wait bool) error {
	how := syscall.LOCK_EX
	if !wait {
		how |= syscall.LOCK_NB
	}
	err := syscall.Flock(int(f.Fd()), how)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return errLocked
	}
	return err
}
