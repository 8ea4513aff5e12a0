// Command tunables writes params_spsa.go: the constants of params.go as variables, with their ranges.
package main

import (
	"bytes"
	"fmt"
	"go/format"
	"log"
	"os"
	"regexp"
)

func generate(params []byte) ([]byte, error) {
	var variables, list bytes.Buffer
	for _, m := range regexp.MustCompile(`(?m)^\t(\w+) += (-?\d+) +// (-?\d+)\.\.(-?\d+)$`).FindAllSubmatch(params, -1) {
		fmt.Fprintf(&variables, "%s = %s\n", m[1], m[2])
		fmt.Fprintf(&list, "{%q, &%[1]s, %s, %s},\n", m[1], m[3], m[4])
	}
	return format.Source(fmt.Appendf(nil, `// Code generated from params.go by tunables. DO NOT EDIT.

//go:build spsa

package search

var (
%s)

// Tunables lists the parameters that can be set.
func Tunables() []Tunable {
return []Tunable{
%s}
}
`, &variables, &list))
}

func main() {
	params, err := os.ReadFile("params.go")
	if err != nil {
		log.Fatal(err)
	}
	source, err := generate(params)
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile("params_spsa.go", source, 0o644); err != nil {
		log.Fatal(err)
	}
}
