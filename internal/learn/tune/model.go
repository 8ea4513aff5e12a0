package tune

import "github.com/framchess/fram/internal/eval/classic"

// pair is a middlegame and an endgame value.
type pair struct{ middle, end float32 }

// vector holds a pair for each weight.
type vector [classic.Count]pair

func (v *vector) sum(r run) (total pair) {
	signs := [2]float32{1, -1}
	for _, word := range r.singles {
		w, n := v[word>>1], signs[word&1]
		total = pair{total.middle + w.middle*n, total.end + w.end*n}
	}
	for i := 1; i < len(r.counted); i += 2 {
		w, n := v[r.counted[i-1]], float32(int16(r.counted[i]))
		total = pair{total.middle + w.middle*n, total.end + w.end*n}
	}
	return total
}

// spread adds to each weight its part in a sum's gradient.
func (v *vector) spread(r run, middle, end float32) {
	signed := [2]pair{{middle, end}, {-middle, -end}}
	for _, word := range r.singles {
		w, part := &v[word>>1], signed[word&1]
		*w = pair{w.middle + part.middle, w.end + part.end}
	}
	for i := 1; i < len(r.counted); i += 2 {
		w, n := &v[r.counted[i-1]], float32(int16(r.counted[i]))
		*w = pair{w.middle + middle*n, w.end + end*n}
	}
}

// curve returns the score of a danger, and its slope.
func curve(d float32) (score, slope float32) {
	return d/classic.DangerSlope + max(d, 0)*d/classic.DangerCurve, 1.0/classic.DangerSlope + 2*max(d, 0)/classic.DangerCurve
}

// score combines the sums as the evaluation does, without rounding. It returns White's score, and its
// derivative by each sum.
func (v *vector) score(s *sample, words []uint16) (score float32, slopes [sums]pair) {
	middle := float32(s.phase) / classic.MaxPhase
	end := 1 - middle
	sum := func(i int) pair { return v.sum(s.run(words, i)) }
	taper := func(p pair) float32 { return p.middle*middle + p.end*end }

	total := sum(linear)
	slopes[linear] = pair{1, 1}
	for c, sign := range [2]float32{1, -1} {
		d := sum(danger + c)
		m, mSlope := curve(d.middle)
		e, eSlope := curve(d.end)
		total = pair{total.middle + sign*m, total.end + sign*e}
		slopes[danger+c] = pair{sign * mSlope, sign * eSlope}
	}

	lead := taper(total)
	leader, sign := 0, float32(1)
	if lead < 0 {
		lead = -lead
		leader, sign = 1, -1
	}
	if s.drawn[leader] {
		return 0, [sums]pair{}
	}
	bonus, fade := taper(sum(initiative+leader)), min(lead/classic.InitiativeRange, 1)
	byLead, byBonus := float32(1), fade
	if bonus < -classic.InitiativeRange {
		bonus, byBonus = -classic.InitiativeRange, 0
	}
	if fade < 1 {
		byLead += bonus / classic.InitiativeRange
	}
	lead += bonus * fade
	factor, byScale := 1+taper(sum(scale+leader))/classic.ScaleOne, lead/classic.ScaleOne
	if limited := min(max(factor, 0), classic.MaxScale/classic.ScaleOne); limited != factor {
		factor, byScale = limited, 0
	}

	for i := range initiative {
		slopes[i] = pair{slopes[i].middle * byLead * factor * middle, slopes[i].end * byLead * factor * end}
	}
	slopes[initiative+leader] = pair{sign * byBonus * factor * middle, sign * byBonus * factor * end}
	slopes[scale+leader] = pair{sign * byScale * middle, sign * byScale * end}
	return sign * lead * factor, slopes
}

// loss returns the sum of a page's squared errors, and adds its gradient to gradient unless that is nil.
func (v *vector) loss(p *page, gradient *vector) (loss float64) {
	words := p.words
	for i := range p.samples {
		s := &p.samples[i]
		score, slopes := v.score(s, words)
		expected := sigmoid(float64(score))
		miss := expected - float64(s.target)
		loss += miss * miss
		if gradient != nil {
			byScore := float32(2 * miss * expected * (1 - expected) / scoreScale)
			for j, slope := range &slopes {
				if slope != (pair{}) {
					gradient.spread(s.run(words, j), byScore*slope.middle, byScore*slope.end)
				}
			}
		}
		words = words[s.size():]
	}
	return loss
}
