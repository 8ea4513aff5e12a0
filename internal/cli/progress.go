package cli

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// osFile is an *os.File, or a standard stream that [Main] watches.
type osFile interface {
	Fd() uintptr
	Stat() (os.FileInfo, error)
}

// IsTerminal reports whether a reader or writer is a terminal.
func IsTerminal(stream any) bool {
	f, ok := stream.(osFile)
	return ok && term.IsTerminal(int(f.Fd()))
}

// Progress is a progress bar that is safe for concurrent use. A nil Progress draws nothing.
type Progress struct{ bar *progressbar.ProgressBar }

// NewProgress returns a bar for total steps, or a spinner if total is not positive. It returns nil
// unless stderr is a terminal, so logs stay clean.
func NewProgress(stderr io.Writer, total int64, label string) *Progress {
	if !IsTerminal(stderr) || os.Getenv("TERM") == "dumb" {
		return nil
	}
	if total <= 0 {
		total = -1
	}
	return &Progress{progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(stderr),
		progressbar.OptionSetDescription(label),
		progressbar.OptionSetWidth(24),
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionClearOnFinish(),
	)}
}

// A bar that cannot be drawn is no reason to stop the work, so the methods drop their errors.

// Add records n more steps.
func (p *Progress) Add(n int64) {
	if p != nil {
		_ = p.bar.Add64(n)
	}
}

// Set records that n steps are done in all.
func (p *Progress) Set(n int64) {
	if p != nil {
		_ = p.bar.Set64(n)
	}
}

// Describe replaces the label.
func (p *Progress) Describe(label string) {
	if p != nil {
		p.bar.Describe(label)
	}
}

// Clear wipes the bar so that a line can be printed. The next step draws it again.
func (p *Progress) Clear() {
	if p != nil {
		_ = p.bar.Clear()
	}
}

// Close removes the bar for good.
func (p *Progress) Close() {
	if p != nil {
		_ = p.bar.Finish()
	}
}
