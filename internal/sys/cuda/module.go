package cuda

import (
	"fmt"
	"reflect"
	"runtime"
	"unsafe"

	"github.com/framchess/fram/internal/sys/cuda/internal/ptx"
)

// Module is a set of kernels.
type Module struct {
	device  *Device
	handle  uintptr
	kernels map[string]kernel
}

type kernel struct {
	handle uintptr
	sizes  []int // of its parameters
}

// Load compiles PTX for the device. The driver caches the result on disk.
func (d *Device) Load(source string) (*Module, error) {
	var pins runtime.Pinner
	defer pins.Unpin()
	log := new([4096]byte)
	pins.Pin(log)
	options := [2]int32{jitErrorLog, jitErrorLogSize}
	values := [2]uintptr{uintptr(unsafe.Pointer(log)), uintptr(len(log) - 1)}
	m := &Module{device: d, kernels: map[string]kernel{}}
	err := d.call("cuModuleLoadDataEx", uintptr(unsafe.Pointer(&m.handle)), uintptr(unsafe.Pointer(cString(source))),
		uintptr(len(options)), uintptr(unsafe.Pointer(&options)), uintptr(unsafe.Pointer(&values)))
	if err != nil {
		if log[0] != 0 {
			err = fmt.Errorf("%w: %s", err, goString(&log[0]))
		}
		return nil, err
	}
	for _, entry := range ptx.Entries(source) {
		k := kernel{sizes: entry.Sizes}
		err := d.call("cuModuleGetFunction",
			uintptr(unsafe.Pointer(&k.handle)), m.handle, uintptr(unsafe.Pointer(cString(entry.Name))))
		if err != nil {
			_ = m.Close()
			return nil, fmt.Errorf("kernel %s: %w", entry.Name, err)
		}
		m.kernels[entry.Name] = k
	}
	return m, nil
}

// Close unloads the kernels.
func (m *Module) Close() error { return m.device.call("cuModuleUnload", m.handle) }

// Grid is the shape of a launch.
type Grid struct {
	Blocks  int
	Threads int // in each block
	Shared  int // bytes of dynamic shared memory for each block
}

// Cover returns a grid with at least n threads.
func Cover(n, threadsPerBlock int) Grid {
	return Grid{Blocks: max(1, (n+threadsPerBlock-1)/threadsPerBlock), Threads: threadsPerBlock}
}

func (m *Module) kernel(name string, shared int) (kernel, error) {
	k, ok := m.kernels[name]
	if !ok {
		return k, fmt.Errorf("there is no kernel %s", name)
	}
	// Static and dynamic shared memory together may pass 48 KiB only on request.
	if shared > 0 {
		return k, m.device.call("cuFuncSetAttribute", k.handle, functionMaxDynamicShared, uintptr(shared))
	}
	return k, nil
}

// Resident returns how many blocks of a kernel the whole GPU can run at once.
func (m *Module) Resident(name string, threads, shared int) (int, error) {
	k, err := m.kernel(name, shared)
	if err != nil {
		return 0, err
	}
	var blocks int32
	err = m.device.call("cuOccupancyMaxActiveBlocksPerMultiprocessor",
		uintptr(unsafe.Pointer(&blocks)), k.handle, uintptr(threads), uintptr(shared))
	if err == nil && blocks == 0 {
		err = fmt.Errorf("%s cannot run kernel %s with %d threads and %d bytes of shared memory",
			m.device.Name, name, threads, shared)
	}
	return int(blocks) * m.device.Multiprocessors, err
}

// Launch starts a kernel and does not wait for it. An argument is a Buffer, or a number or struct
// with the size of the kernel's parameter, which is checked. A fault in the kernel is reported by a
// later call.
func (m *Module) Launch(name string, grid Grid, args ...any) error {
	k, err := m.kernel(name, grid.Shared)
	if err != nil {
		return err
	}
	if len(args) != len(k.sizes) {
		return fmt.Errorf("kernel %s takes %d arguments, not %d", name, len(k.sizes), len(args))
	}
	var pins runtime.Pinner
	defer pins.Unpin()
	addresses := make([]unsafe.Pointer, len(args)+1)
	for i, arg := range args {
		if buffer, ok := arg.(interface{ Pointer() Pointer }); ok {
			arg = buffer.Pointer()
		}
		value := reflect.New(reflect.TypeOf(arg))
		value.Elem().Set(reflect.ValueOf(arg))
		if size := int(value.Elem().Type().Size()); size != k.sizes[i] {
			return fmt.Errorf("argument %d of kernel %s has %d bytes, but a %T has %d", i+1, name, k.sizes[i], arg, size)
		}
		addresses[i] = value.UnsafePointer()
		pins.Pin(addresses[i])
	}
	err = m.device.call("cuLaunchKernel", k.handle, uintptr(grid.Blocks), 1, 1, uintptr(grid.Threads), 1, 1,
		uintptr(grid.Shared), 0, uintptr(unsafe.Pointer(&addresses[0])), 0)
	if err != nil {
		return fmt.Errorf("kernel %s: %w", name, err)
	}
	return nil
}
