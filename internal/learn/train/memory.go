package train

// take cuts length elements from the start of room.
func take[T any](room *[]T, length int) []T {
	part := (*room)[:length:length]
	*room = (*room)[length:]
	return part
}
