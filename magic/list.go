package magic

import (
	"errors"
	"fmt"
	"io"
	"math/bits"
	"regexp"
	"strings"

	"github.com/framchess/fram/internal/sys/textfile"
)

// ListCheck is the verdict on a pasted list of magics.
type ListCheck struct {
	// Reading says how the list was understood, such as "64 rook magics, white, a1 first".
	Reading string
	// Lookups has the list's multipliers, each with the shift that leaves the fewest bits.
	Lookups []Lookup
	Scheme  Scheme
	// Faults describes each multiplier that is not valid.
	Faults []string
	// Entries is the size of a table with no overlaps, for the valid ones.
	Entries int
}

var (
	sourceComment = regexp.MustCompile(`(?s:/\*.*?\*/)|//.*|#.*`)
	sourceNumber  = regexp.MustCompile(`\b(?:0[xX][0-9a-fA-F_']+|[0-9][0-9_']*)\w*`)
)

// CheckList checks 64 or 128 rook and bishop magics, pasted from source code in any language.
// Numbers below 2^20, such as array sizes, shifts and offsets, are skipped. It tries each piece,
// colour, multiplication and order of squares, and reports on the reading that fits best. A magic
// is valid if it works with at most 12 bits for a rook, or 9 for a bishop.
func CheckList(r io.Reader) (*ListCheck, error) {
	const limit = 1 << 20
	text, err := io.ReadAll(io.LimitReader(textfile.NewReader(r), limit+1))
	if err != nil {
		return nil, err
	}
	if len(text) > limit {
		return nil, errors.New("a list of magics must be under 1 MiB")
	}
	source := sourceComment.ReplaceAllString(string(text), " ")
	var multipliers []uint64
	for _, at := range sourceNumber.FindAllStringIndex(source, -1) {
		m, err := parseNumber(strings.ReplaceAll(source[at[0]:at[1]], "'", ""), false)
		if err != nil {
			return nil, err
		}
		if m >= 1<<20 {
			if at[0] > 0 && source[at[0]-1] == '-' { // Java has only signed numbers
				m = -m
			}
			multipliers = append(multipliers, m)
		}
	}
	var orders [][]string
	switch len(multipliers) {
	case 64:
		orders = [][]string{{"rook"}, {"bishop"}}
	case 128:
		orders = [][]string{{"rook", "bishop"}, {"bishop", "rook"}}
	default:
		return nil, fmt.Errorf("found %d large numbers; a list has 64 magics for one piece or 128 for both, and no masks", len(multipliers))
	}
	var best *ListCheck
	for _, flip := range []int{0, 56} {
		for _, scheme := range []Scheme{White, Black, WhiteSplit, BlackSplit} {
			for _, lines := range orders {
				if c := readList(multipliers, scheme, lines, flip); best == nil || len(c.Faults) < len(best.Faults) {
					best = c
				}
				if len(best.Faults) == 0 {
					return best, nil
				}
			}
		}
	}
	return best, nil
}

func readList(multipliers []uint64, scheme Scheme, lines []string, flip int) *ListCheck {
	c := &ListCheck{Scheme: scheme, Reading: fmt.Sprintf("64 %s magics, %s", strings.Join(lines, " then 64 "), scheme)}
	if flip != 0 {
		c.Reading += ", listed from square 56 with the ranks reversed"
	}
	for i, m := range multipliers {
		l := Lookup{Square: i%64 ^ flip, Line: lines[i/64], Multiplier: Hex(m)}
		all := sights(8, 8, l.Square, l.Line)
		l.Mask = Hex(blocking(all))
		most := map[string]int{"rook": 12, "bishop": 9}[l.Line]
		l.Shift = scheme.width() - most
		if err := clash(scheme, l, all); err != nil {
			if l.Shift--; clash(scheme, l, all) == nil {
				err = fmt.Errorf("%w; it does work with %d", err, most+1)
			}
			c.Faults = append(c.Faults, fmt.Sprintf("number %d, %#x for %s, with %d bits: %v", i+1, m, newBoard(8, 8).name(l), most, err))
		} else {
			// Dropping a bit only merges slots, so the widths that work have no gaps.
			l.Shift = scheme.width() - max(1, bits.OnesCount64(uint64(l.Mask))-2)
			for clash(scheme, l, all) != nil {
				l.Shift--
			}
			c.Entries += 1 << (scheme.width() - l.Shift)
		}
		c.Lookups = append(c.Lookups, l)
	}
	return c
}

// clash describes two sets of blockers that have different attacks but one index, if there are any.
func clash(scheme Scheme, l Lookup, all []sight) error {
	owners := map[int]uint64{}
	return eachOccupancy(uint64(l.Mask), func(occupied uint64) error {
		i := sliderIndex(scheme, l, occupied)
		if other, taken := owners[i]; taken && seen(all, other) != seen(all, occupied) {
			return fmt.Errorf("blockers %#x and %#x have different attacks but share slot %d", other, occupied, i)
		}
		owners[i] = occupied
		return nil
	})
}
