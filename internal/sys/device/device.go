// Package device chooses between the CPU and a GPU. It links the CUDA loader, so fram must not import it.
package device

import (
	"errors"
	"fmt"
	"io"

	"github.com/framchess/fram/internal/sys/cuda"
)

// Choice is the value of a --device flag. The zero value is Auto.
type Choice int

// The choices.
const (
	Auto Choice = iota // a GPU if one is usable, else the CPU
	CPU
	GPU
)

// String implements pflag.Value.
func (c Choice) String() string { return [...]string{"auto", "cpu", "gpu"}[c] }

// Type implements pflag.Value.
func (Choice) Type() string { return "string" }

// Set implements pflag.Value.
func (c *Choice) Set(text string) error {
	for _, choice := range []Choice{Auto, CPU, GPU} {
		if text == choice.String() {
			*c = choice
			return nil
		}
	}
	return errors.New("must be auto, cpu or gpu")
}

// Open returns the chosen GPU, or nil for the CPU. If Auto passes over a GPU that is there, it says
// why on stderr.
func (c Choice) Open(stderr io.Writer) (*cuda.Device, error) { return OpenWith(c, stderr, cuda.Open) }

// OpenWith is Open for a GPU that comes with more than cuda.Open gives, such as its kernels.
func OpenWith[T any](c Choice, stderr io.Writer, open func() (*T, error)) (*T, error) {
	if c == CPU {
		return nil, nil
	}
	gpu, err := open()
	switch {
	case err == nil:
		return gpu, nil
	case c == GPU:
		return nil, fmt.Errorf("--device gpu: %w", err)
	case !errors.Is(err, cuda.ErrAbsent):
		fmt.Fprintf(stderr, "Not using the GPU: %v\n", err)
	}
	return nil, nil
}
