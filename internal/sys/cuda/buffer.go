package cuda

import (
	"fmt"
	"unsafe"
)

// Pointer is an address on the GPU. It is what a kernel's pointer becomes in a Go struct.
type Pointer uint64

// Buffer is an array in the GPU's memory. T must hold no Go pointers, and be laid out as the
// kernel's type is.
type Buffer[T any] struct {
	device  *Device
	address Pointer
	length  int
}

// Alloc returns n zeroed elements.
func Alloc[T any](d *Device, n int) (Buffer[T], error) {
	b := Buffer[T]{device: d, length: n}
	var address Pointer
	if err := d.call("cuMemAlloc_v2", uintptr(unsafe.Pointer(&address)), max(b.bytes(n), 1)); err != nil {
		return Buffer[T]{}, fmt.Errorf("allocating %d MB: %w", b.bytes(n)>>20, err)
	}
	b.address = address
	if err := b.Clear(); err != nil {
		_ = b.Free()
		return Buffer[T]{}, err
	}
	return b, nil
}

func (Buffer[T]) bytes(n int) uintptr { return uintptr(n) * unsafe.Sizeof(*new(T)) }

// Len returns the number of elements.
func (b Buffer[T]) Len() int { return b.length }

// Pointer returns the address of the first element.
func (b Buffer[T]) Pointer() Pointer { return b.address }

// Slice returns the elements from up to, but not including, to. Do not free it.
func (b Buffer[T]) Slice(from, to int) Buffer[T] {
	if from < 0 || from > to || to > b.length {
		panic(fmt.Sprintf("cuda: slice [%d:%d] of a buffer of %d", from, to, b.length))
	}
	return Buffer[T]{b.device, b.address + Pointer(b.bytes(from)), to - from}
}

// Upload copies data to the start of the buffer, after earlier kernels have finished.
func (b Buffer[T]) Upload(data []T) error {
	b = b.Slice(0, len(data))
	if len(data) == 0 {
		return nil
	}
	return b.device.call("cuMemcpyHtoD_v2", uintptr(b.address), uintptr(unsafe.Pointer(&data[0])), b.bytes(len(data)))
}

// Download fills data from the start of the buffer, after earlier kernels have finished.
func (b Buffer[T]) Download(data []T) error {
	b = b.Slice(0, len(data))
	if len(data) == 0 {
		return nil
	}
	return b.device.call("cuMemcpyDtoH_v2", uintptr(unsafe.Pointer(&data[0])), uintptr(b.address), b.bytes(len(data)))
}

// Read returns all the elements.
func (b Buffer[T]) Read() ([]T, error) {
	data := make([]T, b.length)
	return data, b.Download(data)
}

// Clear sets every byte to zero.
func (b Buffer[T]) Clear() error {
	if b.length == 0 {
		return nil
	}
	return b.device.call("cuMemsetD8_v2", uintptr(b.address), 0, b.bytes(b.length))
}

// Free releases a buffer that Alloc returned. Freeing the zero Buffer does nothing.
func (b Buffer[T]) Free() error {
	if b.address == 0 {
		return nil
	}
	return b.device.call("cuMemFree_v2", uintptr(b.address))
}

// Arena owns buffers that are made and freed together. After a failure Make and Copy return zero
// Buffers, so Err need be checked only once.
type Arena struct {
	Device *Device
	Err    error
	frees  []func() error
}

// Make returns n zeroed elements that last until the arena is freed.
func Make[T any](a *Arena, n int) (b Buffer[T]) {
	if a.Err == nil {
		b, a.Err = Alloc[T](a.Device, n)
		a.frees = append(a.frees, b.Free)
	}
	return b
}

// Copy returns a copy of data that lasts until the arena is freed.
func Copy[T any](a *Arena, data []T) Buffer[T] {
	b := Make[T](a, len(data))
	if a.Err == nil {
		a.Err = b.Upload(data)
	}
	return b
}

// Free releases all the arena's buffers, even after one fails, and returns the first error.
func (a *Arena) Free() (err error) {
	for _, free := range a.frees {
		if freeErr := free(); err == nil {
			err = freeErr
		}
	}
	a.frees = nil
	return err
}
