package gpuplay

import (
	"github.com/framchess/fram/internal/learn/train"
	"github.com/framchess/fram/internal/sys/cuda"
)

// Ring holds, on the card, the newest samples of finished games. Sample number n is at n % Samples.Len().
type Ring struct {
	Samples cuda.Buffer[train.Sample]
	written cuda.Buffer[int64]
}

// Written returns how many samples have ever been added.
func (r *Ring) Written() (int64, error) {
	count, err := r.written.Read()
	return count[0], err
}

// Append adds samples from the host.
func (r *Ring) Append(samples []train.Sample) error {
	written, err := r.Written()
	if err != nil {
		return err
	}
	for len(samples) > 0 {
		at := int(written % int64(r.Samples.Len()))
		n := min(len(samples), r.Samples.Len()-at)
		if err := r.Samples.Slice(at, at+n).Upload(samples[:n]); err != nil {
			return err
		}
		samples = samples[n:]
		written += int64(n)
	}
	return r.written.Upload([]int64{written})
}
