package main

import (
	"fmt"
	"io"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/magicgpu"
	"github.com/framchess/fram/internal/magicscan"
	"github.com/framchess/fram/internal/sys/cuda"
	"github.com/framchess/fram/magic"
)

// openDevice opens what --device names, and says which it is. A nil device is the CPU alone.
func openDevice(name string, stderr io.Writer) (device magic.Device, release func(), err error) {
	switch name {
	case "cpu":
		return nil, func() {}, nil
	case "auto", "gpu":
	default:
		return nil, nil, cli.Usagef("--device must be auto, cpu or gpu, not %q", name)
	}
	gpu, release, err := openGPU()
	switch {
	case err == nil:
		fmt.Fprintln(stderr, "using the", gpu.Name())
		return gpu, release, nil
	case name == "gpu":
		return nil, nil, fmt.Errorf("--device gpu: %w", err)
	}
	fmt.Fprintf(stderr, "using the %s: %v\n", magicscan.CPU{}.Name(), err)
	return nil, func() {}, nil
}

func openGPU() (*magicgpu.GPU, func(), error) {
	device, err := cuda.Open()
	if err != nil {
		return nil, nil, err
	}
	gpu, err := magicgpu.New(device)
	if err != nil {
		device.Close()
		return nil, nil, err
	}
	return gpu, func() { device.Close() }, nil
}
