package train

import "math"

//go:generate go run -C asm . -out ../kernels_amd64.s -stubs ../kernels_stubs_amd64.go -pkg train

// stripWidth columns of a row fill eight AVX2 registers, and the commonest such rows fit in a level 2 cache.
const stripWidth = 64

// strip is stripWidth columns of one row.
type strip = [stripWidth]float32

// packed is a strip in 16 bits a column; element [i][half] is column half×32 + i. The passes that add up
// rows are limited by the cache's bandwidth, so they read these, and run nearly twice as fast for it.
// Input weights and activations are in fixed point. Slopes are the upper halves of float32s (bfloat16).
// The weights themselves, their gradients and the optimiser's state all stay in float32.
type packed = [stripWidth / 2][2]int16

// packedUnit is 1.0 in fixed point: eight times finer than the engine's. Vector kernels saturate at ±16.
const packedUnit = 2048

// kernels are the inner loops for one instruction set. The plain Go ones below define them. None may be
// given an empty slice or a zero count.
type kernels struct {
	name    string
	pack    func(to []packed, a, b []strip, constants *[3]float32)
	forward func(active []packed, sums []float32, input []packed, bias *packed, output *[2]strip, rows, counts []uint16)
	derive  func(active []packed, slopes []float32, output, gradient *[2]strip)
	collect func(gradient []strip, slopes []packed, lists []uint16, count int)
	add     func(sum, a, b []strip)
	adamW   func(weights, mean, square, gradient []strip, constants *[10]float32)
}

// availableKernels returns those that this processor runs, fastest first.
func availableKernels() []kernels {
	return append(vectorKernels(), kernels{"plain Go", packGo, forwardGo, deriveGo, collectGo, addGo, adamWGo})
}

func cell(p *packed, column int) *int16 { return &p[column&31][column>>5&1] }

// packConstants are the bounds of a weight, and what 1.0 becomes.
func packConstants(limit, gain float32) *[3]float32 {
	return &[3]float32{-limit, limit, gain * packedUnit}
}

// packGo stores a+b, within bounds, in fixed point.
func packGo(to []packed, a, b []strip, constants *[3]float32) {
	for i := range to {
		for j := range stripWidth {
			weight := min(max(a[i][j]+b[i][j], constants[0]), constants[1])
			*cell(&to[i], j) = int16(math.RoundToEven(float64(weight * constants[2])))
		}
	}
}

// forwardGo takes len(sums) samples. Each has its count of inputs, and for each input the mover's row and
// then the opponent's. It stores every side's clipped accumulator in active, and every sample's share of
// the output in sums.
func forwardGo(active []packed, sums []float32, input []packed, bias *packed, output *[2]strip, rows, counts []uint16) {
	for n := range sums {
		list := rows[:2*int(counts[n])]
		rows = rows[len(list):]
		var total float32
		for side := range 2 {
			accumulate(&active[2*n+side], input, bias, list[side:])
			for j, weight := range &output[side] {
				a := float32(*cell(&active[2*n+side], j))
				total += a * a * weight
			}
		}
		sums[n] = total / (packedUnit * packedUnit)
	}
}

// accumulate clips the sum of the bias and every other row of a list. Four sums at once stay in registers.
func accumulate(active *packed, input []packed, bias *packed, list []uint16) {
	for i := 0; i < len(bias)-1; i += 2 {
		a, b := int32(bias[i][0]), int32(bias[i][1])
		c, d := int32(bias[i+1][0]), int32(bias[i+1][1])
		for k := 0; k < len(list); k += 2 {
			w := &input[list[k]]
			a += int32(w[i][0])
			b += int32(w[i][1])
			c += int32(w[i+1][0])
			d += int32(w[i+1][1])
		}
		active[i] = [2]int16{clip(a), clip(b)}
		active[i+1] = [2]int16{clip(c), clip(d)}
	}
}

func clip(accumulator int32) int16 { return int16(min(max(accumulator, 0), packedUnit)) }

// deriveGo takes the slope of the loss at each sample's output. It adds to the output weights' gradient,
// and replaces each activation with the slope at its accumulator.
func deriveGo(active []packed, slopes []float32, output, gradient *[2]strip) {
	for n, slope := range slopes {
		for side := range 2 {
			for j, weight := range &output[side] {
				place := cell(&active[2*n+side], j)
				a := float32(*place) / packedUnit
				gradient[side][j] += slope * a * a
				*place = 0
				if a < 1 {
					*place = narrow(slope * a * 2 * weight)
				}
			}
		}
	}
}

func narrow(x float32) int16 { return int16((math.Float32bits(x) + 0x8000) >> 16) }
func widen(x int16) float32  { return math.Float32frombits(uint32(x) << 16) }

// collectGo takes count lists, each a row of gradient, a length, and that many rows of slopes to add to it.
func collectGo(gradient []strip, slopes []packed, lists []uint16, count int) {
	const half = stripWidth / 2
	for range count {
		g, entries := &gradient[lists[0]], lists[2:][:lists[1]]
		for i := 0; i < half-1; i += 2 {
			a, b := g[i], g[half+i]
			c, d := g[i+1], g[half+i+1]
			for _, entry := range entries {
				s := &slopes[entry]
				a += widen(s[i][0])
				b += widen(s[i][1])
				c += widen(s[i+1][0])
				d += widen(s[i+1][1])
			}
			g[i], g[half+i] = a, b
			g[i+1], g[half+i+1] = c, d
		}
		lists = lists[2+len(entries):]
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
	floor, epsilon := c[0], c[5]
	beta1, rest1 := c[1], c[2]
	beta2, rest2 := c[3], c[4]
	keep, rate := c[6], c[7]
	low, high := c[8], c[9]
	for i := range weights {
		for j := range stripWidth {
			g := gradient[i][j] + floor
			m := beta1*mean[i][j] + rest1*g
			v := beta2*square[i][j] + rest2*(g*g)
			w := keep*weights[i][j] - rate*(m/(float32(math.Sqrt(float64(v)))+epsilon))
			weights[i][j] = min(max(w, low), high)
			mean[i][j], square[i][j] = m, v
			gradient[i][j] = 0
		}
	}
}
