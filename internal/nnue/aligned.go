package nnue

import "unsafe"

// aligned returns zeros that start on a cache line, so that no vector straddles two.
func aligned(length int) []int16 {
	const line = 64
	room := make([]int16, length+line/2)
	return room[-uintptr(unsafe.Pointer(&room[0]))%line/2:][:length:length]
}
