// Package gpu lets package magic test multipliers on an NVIDIA GPU. It needs only the driver, which
// it loads at run time. It stands apart because that loader ties a program to the system's C library.
package gpu

import (
	"github.com/framchess/fram/internal/sys/cuda"
	"github.com/framchess/fram/magic"
	"github.com/framchess/fram/magic/internal/gpuscan"
)

// GPU is a card with the kernels loaded. Use it as the Device of [magic.Options].
type GPU struct {
	magic.Device
	card *cuda.Device
}

// Open opens the first GPU that the driver shows, which CUDA_VISIBLE_DEVICES chooses.
func Open() (*GPU, error) {
	card, err := cuda.Open()
	if err != nil {
		return nil, err
	}
	scanner, err := gpuscan.New(card)
	if err != nil {
		card.Close()
		return nil, err
	}
	return &GPU{scanner, card}, nil
}

// Close releases the card.
func (g *GPU) Close() error { return g.card.Close() }
