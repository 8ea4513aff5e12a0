package train

import "unsafe"

// allocate returns zeros that start on a page, in huge pages where the system has them. The trainer
// reads its large arrays at random, which would otherwise miss the address cache most of the time.
func allocate[T strip | packed | Sample](length int) []T {
	const page = 4096
	var element T
	size := length * int(unsafe.Sizeof(element))
	room := make([]byte, size+2*page)
	room = room[-uintptr(unsafe.Pointer(&room[0]))%page:]
	adviseHugePages(room[:size])
	return unsafe.Slice((*T)(unsafe.Pointer(&room[0])), length)
}

// take cuts length elements from the start of room.
func take[T any](room *[]T, length int) []T {
	part := (*room)[:length:length]
	*room = (*room)[length:]
	return part
}
