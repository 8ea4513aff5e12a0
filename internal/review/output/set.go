package output

import (
	"io"

	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/review/summary"
)

// Format makes an Output, as NewJSON does.
type Format func(io.Writer) Output

// Target is a place to write to. A Path of "" is not wanted, and "-" is standard output.
type Target struct {
	Path   string
	Format Format
}

// Targets returns those of PGN or EPD, of HTML, and of standard output. That gets JSON if asked, or else
// the given format, unless one of the others has taken it.
func Targets(notation, html string, json bool, format Format) []Target {
	stdout := Target{Path: "-", Format: format}
	if json {
		stdout.Format = NewJSON
	} else if notation == "-" || html == "-" {
		stdout.Path = ""
	}
	return []Target{{notation, NewNotation}, {html, NewHTML}, stdout}
}

// Paths returns the path of each target.
func Paths(targets []Target) (paths []string) {
	for _, target := range targets {
		paths = append(paths, target.Path)
	}
	return paths
}

// Set is an Output that writes to several targets. No file is replaced before End.
type Set struct {
	files
	outputs []Output
}

// Open starts to write to the targets. Defer Abort.
func Open(stdout io.Writer, targets ...Target) (*Set, error) {
	s := &Set{}
	for _, target := range targets {
		w, err := s.open(stdout, target.Path)
		if err != nil {
			s.Abort()
			return nil, err
		}
		if w != nil {
			s.outputs = append(s.outputs, target.Format(w))
		}
	}
	return s, nil
}

// Game implements Output.
func (s *Set) Game(source review.Source, r *review.Report) error {
	return s.each(func(o Output) error { return o.Game(source, r) })
}

// Position implements Output.
func (s *Set) Position(a *review.Analysis) error {
	return s.each(func(o Output) error { return o.Position(a) })
}

// End finishes every document, and then puts the files in place.
func (s *Set) End(player *summary.Player, complete bool) error {
	if err := s.each(func(o Output) error { return o.End(player, complete) }); err != nil {
		return err
	}
	return s.commit()
}

func (s *Set) each(write func(Output) error) error {
	for _, o := range s.outputs {
		if err := write(o); err != nil {
			return err
		}
	}
	return nil
}
