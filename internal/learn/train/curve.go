package train

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
)

// The picture's size, and the edges of the plot inside it.
const (
	curveWidth, curveHeight = 720, 400
	plotLeft, plotRight     = 80, 690
	plotTop, plotBottom     = 40, 345
)

// axis maps values to pixels, with ticks at round numbers.
type axis struct {
	first, last int // ticks, in steps
	step        float64
	from, to    float64
}

func newAxis(low, high, from, to float64) axis {
	rough := max(high-low, high/100, 1e-9) / 6
	step := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range []float64{1, 2, 5, 10} {
		if step*factor >= rough {
			step *= factor
			break
		}
	}
	first := int(math.Floor(low / step))
	return axis{first, max(int(math.Ceil(high/step)), first+1), step, from, to}
}

func (a axis) at(value float64) float64 {
	return a.from + (a.to-a.from)*(value/a.step-float64(a.first))/float64(a.last-a.first)
}

func (a axis) ticks(yield func(pixel float64, label string) bool) {
	decimals := max(0, int(-math.Floor(math.Log10(a.step)+1e-9)))
	for i := a.first; i <= a.last; i++ {
		if value := float64(i) * a.step; !yield(a.at(value), strconv.FormatFloat(value, 'f', decimals, 64)) {
			return
		}
	}
}

// drawCurve returns the loss curve as SVG.
func drawCurve(points []Point) []byte {
	type series struct {
		name, colour string
		values       []float64
	}
	lines := []series{{name: "training", colour: "#0072b2"}, {name: "validation", colour: "#d55e00"}}
	low, high := 1.0, 0.0
	millions := 0.0
	for i, p := range points {
		millions = float64(p.Samples) / 1e6
		for j, loss := range []float64{p.Training, p.Validation} {
			if j == 1 && loss == 0 {
				continue
			}
			lines[j].values = append(lines[j].values, loss)
			// The first training loss includes the untrained network's, and would flatten the rest.
			if i > 0 || j > 0 || len(points) < 5 {
				low, high = min(low, loss), max(high, loss)
			}
		}
	}
	x, y := newAxis(0, millions, plotLeft, plotRight), newAxis(min(low, high), high, plotBottom, plotTop)

	var b bytes.Buffer
	put := func(format string, args ...any) { fmt.Fprintf(&b, format+"\n", args...) }
	put(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="13" role="img">`, curveWidth, curveHeight)
	put(`<title>Loss during training</title><rect width="100%%" height="100%%" fill="white"/>`)
	put(`<clipPath id="plot"><rect y="%d" width="100%%" height="100%%"/></clipPath>`, plotTop-4)
	for pixel, label := range y.ticks {
		put(`<path d="M%d %.1fH%d" stroke="#ddd"/><text x="%d" y="%.1f" text-anchor="end">%s</text>`, plotLeft, pixel, plotRight, plotLeft-8, pixel+4, label)
	}
	for pixel, label := range x.ticks {
		put(`<path d="M%.1f %dv5" stroke="#888"/><text x="%.1[1]f" y="%[3]d" text-anchor="middle">%s</text>`, pixel, plotBottom, plotBottom+20, label)
	}
	put(`<text x="%d" y="%d" text-anchor="middle">millions of samples</text>`, (plotLeft+plotRight)/2, plotBottom+42)
	put(`<text x="%d" y="24" font-weight="bold">Mean squared error</text>`, plotLeft)
	for i, line := range lines {
		if len(line.values) == 0 {
			continue
		}
		var path []byte
		for j, loss := range line.values {
			path = fmt.Appendf(path, "%.1f,%.1f ", x.at(float64(points[j].Samples)/1e6), y.at(loss))
		}
		last := line.values[len(line.values)-1]
		put(`<g fill="%s"><polyline points="%s" fill="none" stroke="%[1]s" stroke-width="2" clip-path="url(#plot)"/>`, line.colour, bytes.TrimSpace(path))
		put(`<circle cx="%.1f" cy="%.1f" r="3"/><text x="%d" y="24" text-anchor="end">%s %.6f</text></g>`, x.at(millions), y.at(last), plotRight-160*(1-i), line.name, last)
	}
	put(`</svg>`)
	return b.Bytes()
}
