package train

import (
	"hash/crc32"
	"sync"

	"github.com/framchess/fram/internal/eval/nnue"
)

// teacher is a network, too large or slow for play, whose scores are mixed into the samples'. It has seen
// all the games, so its score is less noisy than one short search's.
type teacher struct {
	weight     float64
	evaluators sync.Pool
}

func newTeacher(n *nnue.Network, weight float64) *teacher {
	t := &teacher{weight: weight}
	t.evaluators.New = func() any { return nnue.NewEvaluator(n, nnue.Fastest()) }
	return t
}

// relabel is fastest on the samples of one game, since the evaluator starts from the last position like each.
func (t *teacher) relabel(samples []Sample) error {
	evaluator := t.evaluators.Get().(*nnue.Evaluator)
	defer t.evaluators.Put(evaluator)
	for i := range samples {
		s := &samples[i]
		p, err := s.position()
		if err != nil {
			return err
		}
		evaluator.Reset(&p)
		ours := expectedResult(int(s.Score))
		theirs := expectedResult(evaluator.Evaluate(&p))
		s.Score = scoreOf(ours + t.weight*(theirs-ours))
	}
	return nil
}

// fingerprint tells one teacher from another. No teacher has 0.
func fingerprint(n *nnue.Network) (uint32, error) {
	if n == nil {
		return 0, nil
	}
	data, err := n.Encode()
	return crc32.ChecksumIEEE(data), err
}
