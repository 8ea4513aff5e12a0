// Package cuda drives an NVIDIA GPU through the driver's own library, loaded at run time. It needs
// neither cgo nor the CUDA toolkit: kernels are committed as PTX, which the driver compiles.
//
// Package cudatest runs the same kernels on the host, behind the same calls.
package cuda

import (
	"errors"
	"fmt"
	"runtime"
	"unsafe"
)

// ErrUnavailable is wrapped by the error of an Open that finds no usable driver or GPU.
var ErrUnavailable = errors.New("no usable NVIDIA GPU")

// ErrAbsent is wrapped too when there is no driver, or the driver shows no GPU.
var ErrAbsent = errors.New("none is installed or visible")

// Error is a driver call that failed.
type Error struct {
	Call string
	Code int // a CUresult
	Text string
}

func (e *Error) Error() string {
	return fmt.Sprintf("CUDA driver: %s: %s (error %d)", e.Call, e.Text, e.Code)
}

// Values from cuda.h. CI compares them, and the calls below, with the header.
const (
	attributeMultiprocessors = 16 // CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT
	attributeMajor           = 75 // CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR
	attributeMinor           = 76 // CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR
	functionMaxDynamicShared = 8  // CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES
	jitErrorLog              = 5  // CU_JIT_ERROR_LOG_BUFFER
	jitErrorLogSize          = 6  // CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES

	errorNoDevice = 100 // CUDA_ERROR_NO_DEVICE
)

// arity lists the driver's functions that are used, with their numbers of arguments.
func arity() map[string]int {
	return map[string]int{
		"cuInit": 1, "cuDriverGetVersion": 1, "cuGetErrorString": 2,
		"cuDeviceGet": 2, "cuDeviceGetName": 3, "cuDeviceGetAttribute": 3,
		"cuDevicePrimaryCtxRetain": 2, "cuDevicePrimaryCtxRelease_v2": 1,
		"cuCtxSetCurrent": 1, "cuCtxSynchronize": 0,
		"cuMemGetInfo_v2": 2, "cuMemAlloc_v2": 2, "cuMemFree_v2": 1, "cuMemsetD8_v2": 3,
		"cuMemcpyHtoD_v2": 3, "cuMemcpyDtoH_v2": 3,
		"cuModuleLoadDataEx": 5, "cuModuleUnload": 1, "cuModuleGetFunction": 3, "cuFuncSetAttribute": 3,
		"cuOccupancyMaxActiveBlocksPerMultiprocessor": 4, "cuLaunchKernel": 11,
	}
}

type function struct {
	address uintptr
	arity   int
}

// bind finds the driver's functions.
func bind(library string) (map[string]function, error) {
	lookup, err := openLibrary(library)
	if err != nil && library == defaultLibrary { // a library that the user named is meant to be there
		return nil, fmt.Errorf("%w: %w", ErrAbsent, err)
	}
	if err != nil {
		return nil, err
	}
	functions := map[string]function{}
	for name, n := range arity() {
		address, err := lookup(name)
		if err != nil {
			return nil, fmt.Errorf("%s is not a driver for CUDA 12: it lacks %s", library, name)
		}
		functions[name] = function{address, n}
	}
	return functions, nil
}

// call runs a driver function in the device's context. The driver keeps the current context per
// thread, and a goroutine may have changed threads since its last call.
//
//go:uintptrescapes
func (d *Device) call(name string, args ...uintptr) error {
	f, ok := d.functions[name]
	if !ok || f.arity != len(args) {
		panic("cuda: bad call of " + name)
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if d.context != 0 {
		if code := int32(invoke(d.functions["cuCtxSetCurrent"].address, d.context)); code != 0 {
			return d.failure("cuCtxSetCurrent", code)
		}
	}
	if code := int32(invoke(f.address, args...)); code != 0 {
		return d.failure(name, code)
	}
	return nil
}

func (d *Device) failure(call string, code int32) error {
	var text *byte
	invoke(d.functions["cuGetErrorString"].address, uintptr(code), uintptr(unsafe.Pointer(&text)))
	if text == nil {
		return &Error{call, int(code), "unknown error"}
	}
	return &Error{call, int(code), goString(text)}
}

func goString(p *byte) string {
	n := 0
	for *(*byte)(unsafe.Add(unsafe.Pointer(p), n)) != 0 {
		n++
	}
	return string(unsafe.Slice(p, n))
}

func cString(s string) *byte { return &append([]byte(s), 0)[0] }
