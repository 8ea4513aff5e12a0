package train

// AdamW's constants.
const (
	Beta1   = 0.9
	Beta2   = 0.999
	Epsilon = 1e-8

	// GradientFloor keeps the running means of an unused weight from decaying into denormal numbers,
	// which many processors handle a hundred times slower.
	GradientFloor = 1e-15
)

// Update is one step of training. A sample's loss is (sigmoid(output) - Target(ResultWeight))². With g the
// gradient of the batch's mean loss, plus GradientFloor, every weight in the Layout changes so:
//
//	mean   = Beta1×mean + (1-Beta1)×g
//	square = Beta2×square + (1-Beta2)×g²
//	weight = Keep×weight - Rate×mean/(√square + Epsilon), clamped to ±Layout.Limit
//
// The gradient of a relation's weight and of its factor ignores both the bound on their sum and
// Dropout.Gain.
type Update struct {
	ResultWeight   float32
	Rate           float32 // with Adam's bias correction applied
	Keep           float32 // what weight decay leaves
	RelationShrink float32 // taken from Keep for the rows from Layout.Relations up to Layout.Shared
	Dropout        Dropout
}

// ofRow returns the Update with one row's Keep.
func (u Update) ofRow(l Layout, row int) Update {
	if row >= l.Relations && row < l.Shared {
		u.Keep -= u.RelationShrink
	}
	return u
}

// Device does the arithmetic of training on its own copy of a Model. Everything else (data, order, schedule,
// validation and checkpoints) is shared, so a run can start on one device and end on another.
type Device interface {
	// Name describes the device to the user.
	Name() string

	// Step learns from a batch. It may return before it has finished, but must not keep batch.
	Step(batch []Sample, u Update) error

	// TakeLoss returns the sum of the samples' losses, each before its step, since it was last called.
	TakeLoss() (float64, error)

	// Store copies the weights and the optimiser's state into m.
	Store(m *Model) error

	Close() error
}

// Opener returns a Device that starts from m, for batches of exactly batchSize samples.
type Opener func(m *Model, batchSize int) (Device, error)
