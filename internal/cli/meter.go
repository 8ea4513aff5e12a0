package cli

import (
	"fmt"
	"io"
	"time"
)

// Meter shows long work as a bar on a terminal. Elsewhere it prints a line now and then, so that a
// batch job's log shows life too. It is not safe for concurrent use.
type Meter struct {
	out      io.Writer
	bar      *Progress
	total    int64
	interval time.Duration
	shown    time.Time
}

// NewMeter returns a meter of total steps that logs at most once in each interval.
func NewMeter(stderr io.Writer, total int64, label string, interval time.Duration) *Meter {
	m := &Meter{out: stderr, bar: NewProgress(stderr, total, label), total: total, interval: interval, shown: time.Now()}
	if m.bar != nil {
		m.interval = 100 * time.Millisecond
	}
	return m
}

// Set records that done steps are done in all. It calls status only when it has something to show.
func (m *Meter) Set(done int64, status func() string) {
	if time.Since(m.shown) < m.interval {
		return
	}
	m.shown = time.Now()
	done = min(done, m.total)
	if m.bar == nil {
		fmt.Fprintf(m.out, "%d%%, %s\n", 100*done/max(m.total, 1), status())
		return
	}
	m.bar.Describe(status())
	m.bar.Set(done)
}

// Close removes the bar.
func (m *Meter) Close() { m.bar.Close() }
