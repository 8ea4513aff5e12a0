package cuda

import (
	"cmp"
	"fmt"
	"os"
	"unsafe"
)

// LibraryVariable names the environment variable that replaces the driver's library.
const LibraryVariable = "FRAM_CUDA_LIBRARY"

// What the committed PTX needs.
const (
	minCapability = 75
	minDriver     = 12060 // a driver compiles no PTX from a later toolkit than its own
)

// Device is one GPU. Work runs in the order in which it was asked for. Any goroutine may use it.
type Device struct {
	Name            string
	Multiprocessors int
	Capability      int // major × 10 + minor: 90 for an H100

	functions map[string]function
	handle    int32
	context   uintptr
}

// Open opens the first GPU that the driver shows, which CUDA_VISIBLE_DEVICES chooses. Every error
// wraps ErrUnavailable.
func Open() (*Device, error) { return OpenLibrary(cmp.Or(os.Getenv(LibraryVariable), defaultLibrary)) }

// OpenLibrary is Open with a given driver library.
func OpenLibrary(library string) (*Device, error) {
	d := &Device{}
	if err := d.open(library); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	return d, nil
}

func (d *Device) open(library string) (err error) {
	if d.functions, err = bind(library); err != nil {
		return err
	}
	var version, processors, major, minor int32
	var name [256]byte
	attribute := func(value *int32, which uintptr) error {
		return d.call("cuDeviceGetAttribute", uintptr(unsafe.Pointer(value)), which, uintptr(d.handle))
	}
	if err := cmp.Or(
		d.call("cuInit", 0),
		d.call("cuDriverGetVersion", uintptr(unsafe.Pointer(&version))),
		d.call("cuDeviceGet", uintptr(unsafe.Pointer(&d.handle)), 0),
	); err != nil {
		return err
	}
	if err := cmp.Or(
		d.call("cuDeviceGetName", uintptr(unsafe.Pointer(&name)), uintptr(len(name)-1), uintptr(d.handle)),
		attribute(&processors, attributeMultiprocessors),
		attribute(&major, attributeMajor),
		attribute(&minor, attributeMinor),
	); err != nil {
		return err
	}
	d.Name, d.Multiprocessors, d.Capability = goString(&name[0]), int(processors), int(major*10+minor)
	switch {
	case version < minDriver:
		return fmt.Errorf("the driver supports CUDA %d.%d, and 12.6 (driver 560) or later is needed", version/1000, version%1000/10)
	case d.Capability < minCapability:
		return fmt.Errorf("%s has compute capability %d.%d, and 7.5 or later is needed", d.Name, major, minor)
	}
	var context uintptr
	err = d.call("cuDevicePrimaryCtxRetain", uintptr(unsafe.Pointer(&context)), uintptr(d.handle))
	d.context = context
	return err
}

// Close releases the GPU, with all its memory and modules.
func (d *Device) Close() error {
	if d.context == 0 {
		return nil
	}
	d.context = 0
	return d.call("cuDevicePrimaryCtxRelease_v2", uintptr(d.handle))
}

// Wait returns when all launched kernels have finished, with the error of any that failed.
func (d *Device) Wait() error { return d.call("cuCtxSynchronize") }

// Memory returns the free and the total bytes of the GPU's memory.
func (d *Device) Memory() (free, total int64, err error) {
	err = d.call("cuMemGetInfo_v2", uintptr(unsafe.Pointer(&free)), uintptr(unsafe.Pointer(&total)))
	return free, total, err
}

// Choose opens what a --device flag names. It returns nil for "cpu", and for "auto" when there is
// no usable GPU.
func Choose(name string) (*Device, error) {
	switch name {
	case "cpu":
		return nil, nil
	case "gpu":
		return Open()
	case "auto":
		d, _ := Open()
		return d, nil
	}
	return nil, fmt.Errorf("the device is %.20q, not auto, cpu or gpu", name)
}
