//go:build amd64

package cuda

import (
	"fmt"
	"syscall"

	"golang.org/x/sys/windows"
)

const defaultLibrary = "nvcuda.dll"

func openLibrary(name string) (lookup func(string) (uintptr, error), err error) {
	handle, err := windows.LoadLibraryEx(name, 0, windows.LOAD_LIBRARY_SEARCH_SYSTEM32)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return func(symbol string) (uintptr, error) { return windows.GetProcAddress(handle, symbol) }, nil
}

//go:uintptrescapes
func invoke(function uintptr, args ...uintptr) uintptr {
	result, _, _ := syscall.SyscallN(function, args...)
	return result
}
