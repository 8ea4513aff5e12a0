package machine

import (
	"errors"
	"math/rand/v2"

	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/learn/gpuplay"
	"github.com/framchess/fram/internal/learn/gputrain"
	"github.com/framchess/fram/internal/learn/selfplay"
	"github.com/framchess/fram/internal/learn/train"
)

// Pupil plays games and learns from them, on one machine.
type Pupil struct {
	Player  selfplay.Player
	Learner train.Device
	Window
}

// Window is the newest samples, kept where the pupil learns from them.
type Window interface {
	// Restore adds the samples of an earlier run.
	Restore([]train.Sample) error
	// Played is told of each game that the pupil's own player ends.
	Played(*games.Game) error
	// Seen returns how many samples have ever been added.
	Seen() (int64, error)
	// Learn takes a step on a random batch, given what Seen returned.
	Learn(seen int64, seed uint64, u train.Update) error
}

// Sizes describe a Pupil.
type Sizes struct {
	Nodes  int   // for each move
	Games  int64 // in play at once, at most
	Window int64 // samples
	Batch  int
}

// NewPupil returns a pupil that starts from the model.
func (m *Machine) NewPupil(model *train.Model, s Sizes) (*Pupil, error) {
	if m.GPU != nil {
		return m.newCardPupil(model, s)
	}
	learner, err := train.CPU(m.Threads)(model, s.Batch)
	if err != nil {
		return nil, err
	}
	player, err := selfplay.NewCPU(s.Nodes, m.Threads)
	if err != nil {
		return nil, err
	}
	window := &hostWindow{learner: learner, size: s.Window, batch: make([]train.Sample, s.Batch)}
	return &Pupil{player, learner, window}, nil
}

func (m *Machine) newCardPupil(model *train.Model, s Sizes) (*Pupil, error) {
	// The learner's needs are fixed, and the player then sizes itself to the memory that is left.
	learner, err := gputrain.Open(m.GPU, model, s.Batch)
	if err != nil {
		return nil, err
	}
	o := gpuplay.Options{Shape: model.Shape, Nodes: s.Nodes, Games: s.Games, Sliders: m.Sliders, Window: s.Window}
	player, err := gpuplay.NewPlayer(m.GPU, o)
	if err != nil {
		_ = learner.Close()
		return nil, err
	}
	return &Pupil{player, learner, cardWindow{player.Ring, learner, s.Window}}, nil
}

// Close frees the player and the learner.
func (p *Pupil) Close() error { return errors.Join(p.Player.Close(), p.Learner.Close()) }

// AppendSamples does not look ahead, so that it agrees with the samples that a GPU makes as it plays.
func AppendSamples(samples []train.Sample, g *games.Game) ([]train.Sample, error) {
	return train.AppendSamples(samples, g, 0)
}

type hostWindow struct {
	learner     train.Device
	ring, batch []train.Sample
	size, count int64
}

func (w *hostWindow) Restore(samples []train.Sample) error {
	for _, sample := range samples {
		if w.count < w.size {
			w.ring = append(w.ring, sample)
		}
		w.ring[w.count%w.size] = sample
		w.count++
	}
	return nil
}

func (w *hostWindow) Played(g *games.Game) error {
	samples, err := AppendSamples(nil, g)
	if err != nil {
		return err
	}
	return w.Restore(samples)
}

func (w *hostWindow) Seen() (int64, error) { return w.count, nil }

func (w *hostWindow) Learn(_ int64, seed uint64, u train.Update) error {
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

func (w cardWindow) Restore(samples []train.Sample) error { return w.ring.Append(samples) }
func (w cardWindow) Played(*games.Game) error             { return nil }
func (w cardWindow) Seen() (int64, error)                 { return w.ring.Written() }

func (w cardWindow) Learn(seen int64, seed uint64, u train.Update) error {
	span := min(seen, w.size, int64(w.ring.Samples.Len()))
	return w.learner.StepFrom(w.ring.Samples, seen-span, span, seed, u)
}
