// Package ptx reads the signatures of the kernels in PTX text.
package ptx

import (
	"regexp"
	"strconv"
)

// Entry is a kernel's name and the sizes in bytes of its parameters.
type Entry struct {
	Name  string
	Sizes []int
}

var (
	entry     = regexp.MustCompile(`\.entry (\w+)\(([^)]*)\)`)
	parameter = regexp.MustCompile(`\.param[^,]*?\.[bsuf](\d+)[^,\[]*(?:\[(\d+)\])?`)
)

// Entries returns the kernels that source defines.
func Entries(source string) (entries []Entry) {
	for _, e := range entry.FindAllStringSubmatch(source, -1) {
		var sizes []int
		for _, p := range parameter.FindAllStringSubmatch(e[2], -1) {
			bits, _ := strconv.Atoi(p[1])
			count, _ := strconv.Atoi(p[2])
			sizes = append(sizes, bits/8*max(count, 1))
		}
		entries = append(entries, Entry{e[1], sizes})
	}
	return entries
}
