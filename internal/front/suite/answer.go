package suite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
)

// Answer is what an engine made of a problem. Every line that it reported on the way is checked, not
// only the last.
type Answer struct {
	Problem *Problem
	Result  engine.Result

	WrongSign   string // a mate that was claimed for the side that loses, or ""
	BadLine     string // a line that is illegal, or is as long as its mate and does not end in one, or ""
	MatingLines int    // complete mating lines that were checked
}

// Solved reports whether the answer meets all of the problem's conditions. A mate must be no longer
// than the stated one.
func (a *Answer) Solved() bool {
	p := a.Problem
	move := a.Result.Move
	mate := a.Result.Score.Mate
	return (len(p.Best) == 0 || slices.Contains(p.Best, move)) && !slices.Contains(p.Avoid, move) &&
		(p.Mate == 0 || a.foundMate() && max(mate, -mate) <= max(p.Mate, -p.Mate))
}

// foundMate reports whether the search ended with a mate of any length for the right side.
func (a *Answer) foundMate() bool {
	line := a.Result.Lines[0]
	return a.Problem.Mate != 0 && claimsMate(line) && (line.Score.Mate > 0) == (a.Problem.Mate > 0)
}

// claimsMate leaves out bounds such as "at most mate in 3", which prove no mate.
func claimsMate(line engine.Line) bool {
	if line.Score.Mate > 0 {
		return line.Score.IsMate && line.Bound != engine.UpperBound
	}
	return line.Score.IsMate && line.Bound != engine.LowerBound
}

// check looks for faults in one report.
func (a *Answer) check(info engine.Info) {
	for i, line := range info.Lines {
		// With several lines, only the best says who wins.
		if i == 0 && a.Problem.Mate != 0 && claimsMate(line) && (line.Score.Mate > 0) != (a.Problem.Mate > 0) {
			a.WrongSign = fmt.Sprintf("%v at depth %d", line.Score, line.Depth)
		}
		if fault := a.checkLine(line); fault != "" {
			a.BadLine = fmt.Sprintf("%v %v at depth %d %s", line.Score, line.Moves, line.Depth, fault)
		}
	}
}

func (a *Answer) checkLine(line engine.Line) (fault string) {
	p := a.Problem.Position
	for _, m := range line.Moves {
		if !p.IsLegal(m) {
			return "has the illegal move " + m.String()
		}
		p.Make(m)
	}
	plies := max(2*line.Score.Mate-1, -2*line.Score.Mate)
	if !line.Score.IsMate || line.Bound != engine.Exact || len(line.Moves) < plies {
		return ""
	}
	a.MatingLines++
	if len(line.Moves) > plies || !p.IsCheckmate() {
		return "does not end in that mate"
	}
	return ""
}

// Faulty reports whether the engine said something false, which is worse than failing to solve.
func (a *Answer) Faulty() bool { return a.WrongSign != "" || a.BadLine != "" }

// String gives the verdict on one line, and each fault on another.
func (a *Answer) String() string {
	p := a.Problem
	verdict := "missed"
	move := "none"
	if a.Solved() {
		verdict = "ok"
	}
	if a.Result.Move != chess.NoMove {
		move = p.Position.SAN(a.Result.Move)
	}
	text := fmt.Sprintf("%-6s  %-7s %7v  depth %-3d %s (%s)", verdict, move, a.Result.Score, a.Result.Depth, p.ID, p.goal())
	if p.Points != nil {
		text += fmt.Sprintf(" %d points", p.Points[a.Result.Move])
	}
	if a.WrongSign != "" {
		text += "\n  mate of the wrong sign: " + a.WrongSign
	}
	if a.BadLine != "" {
		text += "\n  bad line: " + a.BadLine
	}
	return text
}

// Summary adds up answers.
type Summary struct {
	Problems, Solved         int
	Points, MaxPoints        int
	MateProblems, MatesFound int
	WrongSigns, BadLines     int // problems that had one
	MatingLines              int
	Nodes                    uint64
}

func (s *Summary) add(a *Answer) {
	count := func(total *int, holds bool) {
		if holds {
			*total++
		}
	}
	s.Problems++
	count(&s.Solved, a.Solved())
	count(&s.MateProblems, a.Problem.Mate != 0)
	count(&s.MatesFound, a.foundMate())
	count(&s.WrongSigns, a.WrongSign != "")
	count(&s.BadLines, a.BadLine != "")
	most := 0
	for _, points := range a.Problem.Points {
		most = max(most, points)
	}
	s.Points += a.Problem.Points[a.Result.Move]
	s.MaxPoints += most
	s.MatingLines += a.MatingLines
	s.Nodes += a.Result.Nodes
}

// String returns one line that starts "solved N/M".
func (s Summary) String() string {
	parts := []string{fmt.Sprintf("solved %d/%d", s.Solved, s.Problems)}
	if s.MaxPoints > 0 {
		parts = append(parts, fmt.Sprintf("points %d/%d", s.Points, s.MaxPoints))
	}
	if s.MateProblems > 0 {
		parts = append(parts, fmt.Sprintf("mates of any length %d/%d", s.MatesFound, s.MateProblems))
		parts = append(parts, fmt.Sprintf("wrong sign %d", s.WrongSigns))
	}
	if s.MatingLines+s.BadLines > 0 {
		parts = append(parts, fmt.Sprintf("mating lines checked %d, bad lines %d", s.MatingLines, s.BadLines))
	}
	return strings.Join(append(parts, fmt.Sprint(s.Nodes, " nodes")), ", ")
}
