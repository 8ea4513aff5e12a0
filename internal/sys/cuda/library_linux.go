//go:build amd64 || arm64

package cuda

import "github.com/ebitengine/purego"

const defaultLibrary = "libcuda.so.1"

func openLibrary(name string) (lookup func(string) (uintptr, error), err error) {
	handle, err := purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_LOCAL)
	return func(symbol string) (uintptr, error) { return purego.Dlsym(handle, symbol) }, err
}

//go:uintptrescapes
func invoke(function uintptr, args ...uintptr) uintptr {
	result, _, _ := purego.SyscallN(function, args...)
	return result
}
