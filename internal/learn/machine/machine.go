// Package machine gives self-play and the loop the same players and learners on the CPU as on a GPU.
package machine

import (
	"cmp"
	"context"
	"io"
	"runtime"

	"github.com/framchess/fram/internal/learn/gpuplay"
	"github.com/framchess/fram/internal/learn/selfplay"
	"github.com/framchess/fram/internal/sys/cuda"
	"github.com/framchess/fram/internal/sys/device"
)

// Options choose a machine.
type Options struct {
	Device  device.Choice
	Threads int // 0 means one for each core
	Sliders gpuplay.Sliders
}

// Machine is the CPU, or a GPU.
type Machine struct {
	GPU     *cuda.Device // nil for the CPU
	Threads int
	Sliders gpuplay.Sliders
}

// Open says on log why it passes over a GPU, if it does.
func Open(o Options, log io.Writer) (*Machine, error) {
	gpu, err := o.Device.Open(log)
	if err != nil {
		return nil, err
	}
	return &Machine{GPU: gpu, Threads: cmp.Or(o.Threads, runtime.GOMAXPROCS(0)), Sliders: o.Sliders}, nil
}

// Close releases the GPU, if there is one.
func (m *Machine) Close() {
	if m.GPU != nil {
		_ = m.GPU.Close() // nothing is left to save
	}
}

// Play is run.Play, on the machine that the options choose.
func Play(ctx context.Context, o Options, run selfplay.Run) (files []string, count int64, err error) {
	m, err := Open(o, run.Log)
	if err != nil {
		return nil, 0, err
	}
	defer m.Close()
	return run.Play(ctx, func(games int64) (selfplay.Player, error) {
		if m.GPU == nil {
			return selfplay.NewCPU(run.Nodes, m.Threads)
		}
		return gpuplay.NewPlayer(m.GPU, gpuplay.Options{Shape: run.Network.Shape, Nodes: run.Nodes, Games: games, Sliders: m.Sliders})
	})
}
