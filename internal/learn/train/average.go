package train

// averageEvery is the number of steps between the snapshots that are averaged. Closer ones hardly differ.
const averageEvery = 32

// average is the mean of snapshots of the weights. It lies nearer the middle of a valley than any of them.
type average struct {
	Snapshots int64 `json:"Snapshots"`
	weights   []float32
}

// averaging reports whether a step lies in the part of the run that is averaged.
func (r *Recipe) averaging(step int64) bool {
	return float64(r.steps()-step) < r.Average*float64(r.steps())
}

// takesSnapshot reports whether the weights after a step join the average. The last step's always do.
func (r *Recipe) takesSnapshot(step int64) bool {
	return r.averaging(step) && (r.steps()-step)%averageEvery == 0
}

func (a *average) add(m *Model) {
	if a.Snapshots == 0 {
		a.weights = make([]float32, len(m.Weights))
	}
	a.Snapshots++
	share := 1 / float32(a.Snapshots)
	for i, weight := range m.Weights {
		a.weights[i] += float32(share * (weight - a.weights[i]))
	}
}

// apply returns m with the mean weights, if there are any yet.
func (a *average) apply(m *Model) *Model {
	if a.Snapshots == 0 {
		return m
	}
	averaged := *m
	averaged.Weights = a.weights
	return &averaged
}
