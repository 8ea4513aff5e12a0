//go:build !(linux && (amd64 || arm64)) && !(windows && amd64)

package cuda

import (
	"fmt"
	"runtime"
)

const defaultLibrary = ""

func openLibrary(string) (lookup func(string) (uintptr, error), err error) {
	return nil, fmt.Errorf("there is no CUDA driver for %s/%s", runtime.GOOS, runtime.GOARCH)
}

func invoke(uintptr, ...uintptr) uintptr { panic("cuda: no driver is loaded") }
