package cuda

import (
	"errors"
	"fmt"
	"os"
	"unsafe"
)

// LibraryVariable names the environment variable that replaces the driver's library.
const LibraryVariable = "FRAM_CUDA_LIBRARY"

// What the committed PTX needs. A driver refuses PTX of a later ISA version than its own, and
// compile.sh declares 8.0, which came with CUDA 12.0 and driver 525.
const (
	minCapability = 75
	minDriver     = 12000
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
func Open() (*Device, error) {
	if library := os.Getenv(LibraryVariable); library != "" {
		return OpenLibrary(library)
	}
	return OpenLibrary(defaultLibrary)
}

// OpenLibrary is Open with a given driver library.
func OpenLibrary(library string) (*Device, error) {
	d := &Device{}
	if err := d.open(library); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	return d, nil
}

func (d *Device) open(library string) error {
	functions, err := bind(library)
	if err != nil {
		return err
	}
	d.functions = functions
	if err := d.startDriver(); err != nil {
		return err
	}
	if err := d.identify(); err != nil {
		return err
	}
	if d.Capability < minCapability {
		return fmt.Errorf("%s has compute capability %d.%d, and 7.5 or later is needed",
			d.Name, d.Capability/10, d.Capability%10)
	}
	var context uintptr
	err = d.call("cuDevicePrimaryCtxRetain", uintptr(unsafe.Pointer(&context)), uintptr(d.handle))
	d.context = context
	return err
}

func (d *Device) startDriver() error {
	err := d.call("cuInit", 0)
	if failure, ok := errors.AsType[*Error](err); ok && failure.Code == errorNoDevice {
		return fmt.Errorf("%w: %w", ErrAbsent, err)
	}
	if err != nil {
		return err
	}
	var version int32
	if err := d.call("cuDriverGetVersion", uintptr(unsafe.Pointer(&version))); err != nil {
		return err
	}
	if version < minDriver {
		return fmt.Errorf("the driver supports CUDA %d.%d, and 12.0 (driver 525) or later is needed",
			version/1000, version%1000/10)
	}
	return nil
}

// identify fills in what the driver knows of its first GPU.
func (d *Device) identify() error {
	if err := d.call("cuDeviceGet", uintptr(unsafe.Pointer(&d.handle)), 0); err != nil {
		return err
	}
	var name [256]byte
	err := d.call("cuDeviceGetName", uintptr(unsafe.Pointer(&name)), uintptr(len(name)-1), uintptr(d.handle))
	if err != nil {
		return err
	}
	attributes := map[uintptr]int{}
	for _, which := range []uintptr{attributeMultiprocessors, attributeMajor, attributeMinor} {
		var value int32
		err := d.call("cuDeviceGetAttribute", uintptr(unsafe.Pointer(&value)), which, uintptr(d.handle))
		if err != nil {
			return err
		}
		attributes[which] = int(value)
	}
	d.Name = goString(&name[0])
	d.Multiprocessors = attributes[attributeMultiprocessors]
	d.Capability = attributes[attributeMajor]*10 + attributes[attributeMinor]
	return nil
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
