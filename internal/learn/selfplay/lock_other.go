//go:build !(linux || darwin || freebsd || netbsd || openbsd || windows)

package selfplay

import (
	"errors"
	"os"
)

func lockFile(*os.File, bool) error { return errors.ErrUnsupported }
