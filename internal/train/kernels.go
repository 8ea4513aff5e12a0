package train

import "math"

//go:generate go run -C asm . -out ../kernels_amd64.s -stubs ../kernels_stubs_amd64.go -pkg train

// stripWidth columns of a row fill eight AVX2 registers, and 768 such rows fit in a level 2 cache.
const stripWidth = 64

// strip is stripWidth columns of one row.
type strip = [stripWidth]float32

// kernels are the inner loops for one instruction set. The plain Go ones below define them. None may be
// given an empty slice or a zero count.
type kernels struct {
	name    string
	forward func(active []strip, sums []float32, input []strip, bias *strip, output *[2]strip, rows []uint16, pieces int)
	derive  func(active []strip, slopes []float32, output, gradient *[2]strip)
	collect func(gradient, slopes []strip, lists []uint16, count int)
	add     func(sum, a, b []strip)
	adamW   func(weights, mean, square, gradient []strip, constants *[10]float32)
}

// availableKernels returns those that this processor runs, fastest first.
func availableKernels() []kernels {
	return append(vectorKernels(), kernels{"plain Go", forwardGo, deriveGo, collectGo, addGo, adamWGo})
}

// forwardGo takes len(sums) samples with the same number of pieces, and the rows of each side of each in
// turn. It stores every side's clipped accumulator in active, and every sample's share of the output in sums.
func forwardGo(active []strip, sums []float32, input []strip, bias *strip, output *[2]strip, rows []uint16, pieces int) {
	for i := range sums {
		var total float32
		for side := range 2 {
			a := &active[2*i+side]
			*a = *bias
			addRows(a, input, rows[(2*i+side)*pieces:][:pieces])
			for j := range a {
				a[j] = min(max(a[j], 0), 1)
				total += a[j] * a[j] * output[side][j]
			}
		}
		sums[i] = total
	}
}

// deriveGo takes the slope of the loss at each sample's output. It adds to the output weights' gradient,
// and replaces each activation with the slope at its accumulator.
func deriveGo(active []strip, slopes []float32, output, gradient *[2]strip) {
	for i, slope := range slopes {
		for side := range 2 {
			row := &active[2*i+side]
			for j, a := range row {
				gradient[side][j] += slope * a * a
				if row[j] = 0; a < 1 {
					row[j] = 2 * slope * a * output[side][j]
				}
			}
		}
	}
}

// collectGo takes count lists, each a row of gradient, a length, and that many rows of slopes to add to it.
func collectGo(gradient, slopes []strip, lists []uint16, count int) {
	for range count {
		entries := lists[2:][:lists[1]]
		addRows(&gradient[lists[0]], slopes, entries)
		lists = lists[2+len(entries):]
	}
}

// addRows keeps eight columns in registers at a time.
func addRows(sum *strip, table []strip, rows []uint16) {
	for j := 0; j <= stripWidth-8; j += 8 {
		s := (*[8]float32)(sum[j:])
		s0, s1, s2, s3, s4, s5, s6, s7 := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
		for _, row := range rows {
			r := (*[8]float32)(table[row][j:])
			s0, s1, s2, s3, s4, s5, s6, s7 = s0+r[0], s1+r[1], s2+r[2], s3+r[3], s4+r[4], s5+r[5], s6+r[6], s7+r[7]
		}
		*s = [8]float32{s0, s1, s2, s3, s4, s5, s6, s7}
	}
}

func addGo(sum, a, b []strip) {
	for i := range sum {
		for j := range stripWidth {
			sum[i][j] = a[i][j] + b[i][j]
		}
	}
}

func adamConstants(u Update, limit float32) *[10]float32 {
	return &[10]float32{GradientFloor, Beta1, 1 - Beta1, Beta2, 1 - Beta2, Epsilon, u.Keep, u.Rate, -limit, limit}
}

// adamWGo applies the rule given at Update, and clears the gradient.
func adamWGo(weights, mean, square, gradient []strip, c *[10]float32) {
	floor, beta1, rest1, beta2, rest2, epsilon, keep, rate, low, high := c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7], c[8], c[9]
	for i := range weights {
		for j := range stripWidth {
			g := gradient[i][j] + floor
			m, v := beta1*mean[i][j]+rest1*g, beta2*square[i][j]+rest2*(g*g)
			w := keep*weights[i][j] - rate*(m/(float32(math.Sqrt(float64(v)))+epsilon))
			weights[i][j], mean[i][j], square[i][j], gradient[i][j] = min(max(w, low), high), m, v, 0
		}
	}
}
