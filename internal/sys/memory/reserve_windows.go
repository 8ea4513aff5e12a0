package memory

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func reserve(size int) ([]byte, func(), error) {
	address, err := windows.VirtualAlloc(0, uintptr(size), windows.MEM_COMMIT|windows.MEM_RESERVE, windows.PAGE_READWRITE)
	if err != nil {
		return nil, nil, err
	}
	memory := unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), size)
	return memory, func() { _ = windows.VirtualFree(address, 0, windows.MEM_RELEASE) }, nil
}
