package magic

import (
	"fmt"
	"io"
	"math/bits"
	"regexp"
	"strings"

	"github.com/framchess/fram/magic/internal/keyfile"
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
	text, err := readText(r, 1<<20)
	if err != nil {
		return nil, err
	}
	multipliers, err := largeNumbers(string(text))
	if err != nil {
		return nil, withKind(ErrMalformed, err)
	}
	var orders [][]string
	switch len(multipliers) {
	case 64:
		orders = [][]string{{"rook"}, {"bishop"}}
	case 128:
		orders = [][]string{{"rook", "bishop"}, {"bishop", "rook"}}
	default:
		return nil, errorf(ErrMalformed,
			"found %d large numbers; a list has 64 magics for one piece or 128 for both, and no masks", len(multipliers))
	}
	var best *ListCheck
	for _, flip := range []int{0, 56} {
		for _, scheme := range []Scheme{White, Black, WhiteSplit, BlackSplit} {
			for _, lines := range orders {
				c := readList(multipliers, scheme, lines, flip)
				if best == nil || len(c.Faults) < len(best.Faults) {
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

// largeNumbers returns the numbers in source code that could be magics.
func largeNumbers(source string) (numbers []uint64, err error) {
	source = sourceComment.ReplaceAllString(source, " ")
	for _, at := range sourceNumber.FindAllStringIndex(source, -1) {
		n, err := keyfile.ParseNumber(strings.ReplaceAll(source[at[0]:at[1]], "'", ""), false)
		if err != nil {
			return nil, err
		}
		if n < 1<<20 {
			continue
		}
		if strings.HasSuffix(source[:at[0]], "-") { // Java has only signed numbers
			n = -n
		}
		numbers = append(numbers, n)
	}
	return numbers, nil
}

// Summary says how the list was read, and gives each multiplier's shift, or else the faults.
func (c *ListCheck) Summary() string {
	if len(c.Faults) > 0 {
		return fmt.Sprintf("read as %s, %d are not valid:\n  %s", c.Reading, len(c.Faults), strings.Join(c.Faults, "\n  "))
	}
	text := fmt.Sprintf("%s; %d entries without overlaps. The largest shifts that work:", c.Reading, c.Entries)
	for i, l := range c.Lookups {
		if i%8 == 0 {
			text += "\n "
		}
		text += fmt.Sprintf(" %d", l.Shift)
	}
	return text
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
			l.Shift--
			if clash(scheme, l, all) == nil {
				err = fmt.Errorf("%w; it does work with %d", err, most+1)
			}
			fault := fmt.Sprintf("number %d, %#x for %s, with %d bits: %v", i+1, m, newBoard(8, 8).name(l), most, err)
			c.Faults = append(c.Faults, fault)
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
