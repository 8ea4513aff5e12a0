//go:build !(linux || darwin || freebsd || netbsd || openbsd || windows)

package selfplay

import "os"

func heldElsewhere(*os.File) bool { return false }
