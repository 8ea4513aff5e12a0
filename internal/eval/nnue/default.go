package nnue

import (
	_ "embed"
	"fmt"
	"sync"
)

//go:embed default.nnue
var embedded []byte

var decodeEmbedded = sync.OnceValue(func() *Network {
	n, err := Decode(embedded)
	if err != nil {
		panic(fmt.Errorf("this program was built with a bad network: %w", err))
	}
	return n
})

// Default returns the network that ships with the engine. All callers share it.
func Default() *Network { return decodeEmbedded() }
