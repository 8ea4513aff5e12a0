package loop

import (
	"cmp"
	"math/rand/v2"

	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/learn/gpuplay"
	"github.com/framchess/fram/internal/learn/gputrain"
	"github.com/framchess/fram/internal/learn/selfplay"
	"github.com/framchess/fram/internal/learn/train"
)

// machine plays and learns on one device.
type machine struct {
	player  selfplay.Player
	learner train.Device
	window
}

// window is the newest samples, kept where the machine learns from them.
type window interface {
	// restore adds the samples of an earlier run.
	restore([]train.Sample) error
	// played is told of each game that the machine's own player ends.
	played(*games.Game) error
	// seen returns how many samples have ever been added.
	seen() (int64, error)
	// learn takes a step on a random batch, given what seen returned.
	learn(seen int64, seed uint64, u train.Update) error
}

func openMachine(o *Options, m *train.Model) (*machine, error) {
	if o.GPU == nil {
		learner, err := train.CPU(o.Threads)(m, o.Batch)
		if err != nil {
			return nil, err
		}
		player, err := selfplay.NewCPU(o.Nodes, o.Threads)
		return &machine{player, learner, &hostWindow{learner: learner, size: o.Window, batch: make([]train.Sample, o.Batch)}}, err
	}
	// The learner's needs are fixed, and the player then sizes itself to the memory that is left.
	learner, err := gputrain.Open(o.GPU, m, o.Batch)
	if err != nil {
		return nil, err
	}
	player, err := gpuplay.NewPlayer(o.GPU, gpuplay.Options{Shape: m.Shape, Nodes: o.Nodes, Games: o.Games, Sliders: o.Sliders, Window: o.Window})
	if err != nil {
		_ = learner.Close()
		return nil, err
	}
	return &machine{player, learner, cardWindow{player.Ring, learner, o.Window}}, nil
}

func (m *machine) close() error { return cmp.Or(m.player.Close(), m.learner.Close()) }

// samplesOf does not look ahead, so that it agrees with the samples that a GPU makes as it plays.
func samplesOf(g *games.Game) ([]train.Sample, error) { return train.AppendSamples(nil, g, 0) }

type hostWindow struct {
	learner     train.Device
	ring, batch []train.Sample
	size, count int64
}

func (w *hostWindow) restore(samples []train.Sample) error {
	for _, sample := range samples {
		if w.count < w.size {
			w.ring = append(w.ring, sample)
		}
		w.ring[w.count%w.size] = sample
		w.count++
	}
	return nil
}

func (w *hostWindow) played(g *games.Game) error {
	samples, err := samplesOf(g)
	return cmp.Or(err, w.restore(samples))
}

func (w *hostWindow) seen() (int64, error) { return w.count, nil }

func (w *hostWindow) learn(_ int64, seed uint64, u train.Update) error {
	random := rand.New(rand.NewPCG(seed, 0))
	for i := range w.batch {
		w.batch[i] = w.ring[random.IntN(len(w.ring))]
	}
	return w.learner.Step(w.batch, u)
}

// cardWindow is filled by the play kernel and read by the training kernels, with no trip to the host.
type cardWindow struct {
	ring    *gpuplay.Ring
	learner *gputrain.Device
	size    int64
}

func (w cardWindow) restore(samples []train.Sample) error { return w.ring.Append(samples) }
func (w cardWindow) played(*games.Game) error             { return nil }
func (w cardWindow) seen() (int64, error)                 { return w.ring.Written() }

func (w cardWindow) learn(seen int64, seed uint64, u train.Update) error {
	span := min(seen, w.size, int64(w.ring.Samples.Len()))
	return w.learner.StepFrom(w.ring.Samples, seen-span, span, seed, u)
}
