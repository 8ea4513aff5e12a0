package solve

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/search/mate"
)

// answer is what came of one problem.
type answer struct {
	mate.Result
	problem mate.Problem
	stated  int // the length that the file gives, or 0
	time    time.Duration
	play    string // the variations, as whole lines
}

func (a answer) sortedKeys() []chess.Move {
	p := a.problem.Position
	return slices.SortedFunc(slices.Values(a.Keys), func(x, y chess.Move) int { return cmp.Compare(p.SAN(x), p.SAN(y)) })
}

func (a answer) verdict() string {
	var keys []string
	for _, key := range a.sortedKeys() {
		keys = append(keys, a.problem.Position.SAN(key))
	}
	switch {
	case a.Mate > 0 && a.problem.Defending:
		return fmt.Sprintf("mated in %d", a.Mate)
	case a.Mate > 0 && a.Complete:
		return fmt.Sprintf("mate in %d: %s", a.Mate, strings.Join(keys, " "))
	case a.Mate > 0:
		return fmt.Sprintf("mate in %d: %s (other keys unknown)", a.Mate, strings.Join(keys, " "))
	case a.Complete && a.problem.Defending:
		return fmt.Sprintf("not mated in %d", a.problem.Moves)
	case a.Complete:
		return fmt.Sprintf("no mate in %d", a.problem.Moves)
	}
	return fmt.Sprintf("unknown: stopped while trying mate in %d", a.Cleared+1)
}

// contradicts reports whether the stated length has been proved wrong.
func (a answer) contradicts() bool {
	return a.stated > 0 && (a.stated <= a.Cleared || a.Mate > 0 && a.Mate < a.stated)
}

func (a answer) remark() string {
	switch {
	case a.contradicts():
		return fmt.Sprintf(" (stated as %d)", a.stated)
	case len(a.Keys) > 1:
		return " (cooked)"
	}
	return ""
}

// maxVariations is how many are shown for a key.
const maxVariations = 16

// describe words the play after a key. Defences that are met alike share a line.
func describe(p chess.Position, key chess.Move, play mate.Play) string {
	var b strings.Builder
	setup := p.Setup()
	setup.FullmoveNumber = 1
	if renumbered, err := setup.Position(); err == nil {
		p = renumbered
	}
	if key != chess.NoMove {
		b.WriteString(p.FormatLine([]chess.Move{key}))
		p.Make(key)
		switch passed, err := p.Pass(); {
		case err != nil: // a check speaks for itself
		case play.Threat == nil:
			b.WriteString(", with no threat")
		default:
			b.WriteString(", threatening " + passed.FormatLine(play.Threat))
		}
		b.WriteByte('\n')
	}

	var sequels []string
	defences := map[string]string{}
	for _, line := range play.Variations {
		next := p
		next.Make(line[0])
		sequel := next.FormatLine(line[1:])
		if defences[sequel] == "" {
			sequels = append(sequels, sequel)
			defences[sequel] = p.FormatLine(line[:1])
		} else {
			defences[sequel] += "/" + p.SAN(line[0])
		}
	}
	for _, sequel := range sequels[:min(len(sequels), maxVariations)] {
		fmt.Fprintf(&b, "    %s %s\n", defences[sequel], sequel)
	}
	if len(sequels) > maxVariations {
		fmt.Fprintf(&b, "    and %d more, none longer\n", len(sequels)-maxVariations)
	}
	return b.String()
}

// tally adds up a file's answers.
type tally struct {
	problems, mates, cooked, none, unknown, wrong int
	slowest                                       time.Duration
}

func (t *tally) add(a answer) {
	t.problems++
	t.slowest = max(t.slowest, a.time)
	switch {
	case !a.Complete:
		t.unknown++
	case a.Mate > 0:
		t.mates++
	default:
		t.none++
	}
	if len(a.Keys) > 1 {
		t.cooked++
	}
	if a.contradicts() {
		t.wrong++
	}
}

func (t tally) String() string {
	return fmt.Sprintf("%d positions: %d mates (%d cooked), %d without, %d unknown; the slowest took %.3f s",
		t.problems, t.mates, t.cooked, t.none, t.unknown, t.slowest.Seconds())
}

func (t tally) failure() error {
	switch {
	case t.wrong > 0:
		return fmt.Errorf("%d of the stated lengths are wrong", t.wrong)
	case t.unknown > 0:
		return errUnknown
	case t.problems == 0:
		return errors.New("there was no problem to solve")
	}
	return nil
}
