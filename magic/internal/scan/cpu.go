package scan

// CPU is the Device that runs a job on the calling goroutine.
type CPU struct{}

// Name says which vector kernel the CPU uses.
func (CPU) Name() string { return "CPU (" + kernels()[0].name + ")" }

// Scan runs a job. It never fails.
func (CPU) Scan(s *Set, job Job) (Result, error) {
	var (
		result Result
		bytes  [8][256]uint64 // counting bytes is faster than counting bits
	)
	size := s.Form.Width() / 8
	hit := func(m uint64) (more bool) {
		result.Valid++
		if len(result.Hits) < job.Keep {
			result.Hits = append(result.Hits, m)
		}
		if job.Tally {
			for i := range size {
				bytes[i][byte(m>>(8*i))]++
			}
		}
		return !job.Stop || len(result.Hits) < job.Keep
	}
	if job.Kind == Sweep && s.Narrow() {
		base := job.Base + uint32(job.First)*job.Step
		narrowHit := func(m uint32, _ uint64) { hit(uint64(m)) }
		NewSweeper(s).Sweep(base, job.Step, job.Count, job.MaxScore, narrowHit)
	} else {
		scanBatches(s, &job, hit)
	}
	if !job.Tally {
		return result, nil
	}
	for bit := range 64 {
		for value, n := range &bytes[bit/8] {
			result.Ones[bit] += n * uint64(value>>(bit%8)&1)
		}
	}
	return result, nil
}

func scanBatches(s *Set, job *Job, hit func(uint64) (more bool)) {
	filter := NewFilter(s)
	var footprint Footprint
	for batch := range job.Batches(s.Form) {
		for _, m := range filter.Valid(batch) {
			if job.MaxScore < AnyScore {
				footprint = s.Footprint(m, footprint.Words)
				if s.Score(footprint.Slots, footprint.Span) > job.MaxScore {
					continue
				}
			}
			more := hit(m)
			if !more {
				return
			}
		}
	}
}
