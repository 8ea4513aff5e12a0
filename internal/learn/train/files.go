package train

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/sys/atomicfile"
)

// restore reads the checkpoint, or makes the state of a new run.
func (t *trainer) restore() error {
	teacher, err := fingerprint(t.Teacher)
	if err != nil {
		return err
	}
	state, err := loadCheckpoint(t.Checkpoint)
	switch {
	case t.Checkpoint == "" || errors.Is(err, fs.ErrNotExist):
		state = &checkpoint{model: t.firstModel(), Teacher: teacher}
	case err != nil:
		return err
	case t.difference(&state.Recipe) != "":
		return t.otherRun(t.difference(&state.Recipe))
	case state.Teacher != teacher:
		return t.otherRun("it had another teacher")
	case state.Step > t.steps():
		return t.otherRun(fmt.Sprintf("it has already seen %d samples", state.Step*int64(t.Batch)))
	}

	// A run that was made longer averages its new end.
	if !t.averaging(state.Step) {
		state.Average = average{}
	}
	state.Recipe = t.Recipe
	t.state = state
	return nil
}

func (t *trainer) firstModel() *Model {
	if t.Initial != nil {
		return ModelOf(t.Initial)
	}
	return NewModel(t.Shape, t.Seed)
}

func (t *trainer) otherRun(why string) error {
	return fmt.Errorf("checkpoint %s is of another run: %s; to start afresh, remove it or choose another name", t.Checkpoint, why)
}

func (t *trainer) save() error {
	if t.Checkpoint == "" {
		return nil
	}
	return t.state.save(t.Checkpoint)
}

// publish writes the network and the curve.
func (t *trainer) publish() (*nnue.Network, error) {
	network, err := t.state.best().Quantise()
	if err != nil {
		return nil, err
	}
	data, err := network.Encode()
	if err != nil {
		return nil, err
	}
	if t.Network != "" {
		if err := atomicfile.WriteFile(t.Network, data); err != nil {
			return nil, err
		}
	}
	if t.Curve != "" {
		if err := atomicfile.WriteFile(t.Curve, drawCurve(t.state.Curve)); err != nil {
			return nil, err
		}
	}
	return network, nil
}
