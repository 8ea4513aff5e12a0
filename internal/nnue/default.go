package nnue

import (
	"embed"
	"sync"
)

//go:embed default.*
var embedded embed.FS

// Default returns the network that ships with the engine. All callers share it.
var Default = sync.OnceValue(func() *Network {
	data, _ := embedded.ReadFile("default.nnue")
	n, err := Decode(data)
	if err != nil {
		n, _ = NewNetwork(Shape{Hidden: HiddenStep, OutputBuckets: 1})
	}
	return n
})
