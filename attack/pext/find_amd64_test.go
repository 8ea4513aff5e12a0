//go:build !amd64.v3 && !purego

package pext

import "testing"

func TestWithoutBMI2(t *testing.T) {
	defer func(had bool) { hasBMI2 = had }(hasBMI2)
	hasBMI2 = false
	TestEveryOccupancy(t)
}
