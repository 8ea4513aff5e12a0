package magic

import "slices"

// sliderSource is what the templates for sliders see.
type sliderSource struct {
	source
	Board                  struct{ Files, Ranks int }
	Rows                   []sourceRow
	Filled                 []uint64
	Black, Split, Folded   bool
	Origin                 string // the name of square 0
	Lines                  []string
	RookLines, BishopLines []int
}

type sourceRow struct {
	Lookup
	Name  string
	Reach uint64
}

func newSliderSource(base source) *sliderSource {
	s := &sliderSource{
		source: base,
		Black:  base.Scheme.black(),
		Split:  base.Scheme.split(),
		Folded: base.Scheme.folded(),
		Lines:  base.Scheme.lines(),
	}
	b := s.board()
	s.Board.Files, s.Board.Ranks = b.files, b.ranks
	s.RookLines, s.BishopLines = []int{0}, []int{1}
	if s.Folded {
		s.RookLines, s.BishopLines = []int{0, 1}, []int{2, 3}
	}
	s.Origin = b.squareName(s.label(Lookup{}).Square)
	s.Rows = make([]sourceRow, len(s.Lookups))
	for _, l := range s.Lookups {
		row := l.Square*len(s.Lines) + slices.Index(s.Lines, l.Line)
		s.Rows[row] = sourceRow{l, b.name(s.label(l)), b.rays(l.Square, l.Line).attacks(0)}
	}
	s.Filled, _ = s.fill() // verified already
	return s
}

// label returns a lookup as the reader's numbering of the squares names it.
func (s *sliderSource) label(l Lookup) Lookup {
	if !s.A8 {
		return l
	}
	b := s.board()
	l.Square = l.Square%b.files + (b.ranks-1-l.Square/b.files)*b.files
	switch l.Line {
	case "diagonal":
		l.Line = "antidiagonal"
	case "antidiagonal":
		l.Line = "diagonal"
	}
	return l
}
