package train

// thin moves the samples that a phase tilt keeps to the front, and returns how many they are. The share left
// out grows evenly from one end of the game to the other. A new salt leaves out other samples.
func thin(samples []Sample, tilt float64, salt uint64) int {
	if tilt == 0 {
		return len(samples)
	}
	kept := 0
	for _, s := range samples {
		lateness := float64(maxPieces-s.Count) / (maxPieces - 2)
		leftOut := max(tilt*lateness, -tilt*(1-lateness))
		if fraction(mix(s.Occupied^salt)) >= leftOut {
			samples[kept] = s
			kept++
		}
	}
	return kept
}

// fraction spreads hashes evenly from 0 up to 1.
func fraction(hash uint64) float64 { return float64(hash>>11) / (1 << 53) }
