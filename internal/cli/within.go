package cli

// Within returns a UsageError unless the value of a flag lies from low to high.
func Within[T ~int | ~int64 | ~float64](flag string, value, low, high T) error {
	if value >= low && value <= high {
		return nil
	}
	return Usagef("--%s is %v, but must be from %v to %v", flag, value, low, high)
}
