package magic

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
)

const (
	textColumns = 64
	textCells   = 96 * textColumns
	ownerMarks  = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
)

// WriteText draws the table for a terminal: each lookup's figures, the bit statistics and who owns
// each entry. Given a lookup's name, such as "e4:rook", it draws that one's slots and collisions.
func (t *Table) WriteText(w io.Writer, lookup string) error {
	v, err := t.view()
	if err != nil {
		return err
	}
	var out bytes.Buffer
	fmt.Fprintf(&out, "%s\n%s\n\n", v.Title, v.Summary)
	i := slices.IndexFunc(v.Lookups, func(s spread) bool { return strings.EqualFold(s.Name, lookup) })
	switch {
	case i >= 0:
		v.Lookups[i].writeText(&out)
	case lookup != "":
		return errorf(ErrArgument, "the table has no lookup %q; its first is %s", lookup, v.Lookups[0].Name)
	case t.Scheme.keyed():
		v.Lookups[0].writeText(&out)
		v.writeOnes(&out)
	default:
		v.writeLookups(&out)
		v.writeOnes(&out)
		v.writeOwners(&out)
	}
	_, err = w.Write(out.Bytes())
	return err
}

func (v *view) writeLookups(out io.Writer) {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(w, "mark\tlookup\tmultiplier\tshift\toffset\tkeys\tvalues\tslots\tspan\t")
	for i, s := range v.Lookups {
		fmt.Fprintf(w, "%c\t%s\t%s\t%d\t%d\t%d\t%d\t%d\t%d\t\n",
			ownerMarks[i%len(ownerMarks)], s.Name, s.Multiplier, s.Shift, s.Offset, s.Keys, s.Values, s.Slots, len(s.Loads))
	}
	w.Flush()
}

func (v *view) writeOnes(w io.Writer) {
	fmt.Fprintf(w, "\nHow often each bit is set in %s:\n", v.OnesOf)
	for top := len(v.Ones) - 1; top > 0; top -= 16 {
		fmt.Fprintf(w, "%2d to %2d ", top, top-15)
		for bit := top; bit > top-16; bit-- {
			fmt.Fprintf(w, "%3d%%", v.Ones[bit])
		}
		fmt.Fprintln(w)
	}
}

// writeGrid draws n cells from first on, or evenly spaced ones if that would fill the screen.
func writeGrid(w io.Writer, first, n int, mark func(i int) byte) {
	stride := (n + textCells - 1) / textCells
	if stride > 1 {
		fmt.Fprintf(w, "(one in every %d is shown)\n", stride)
	}
	for row := 0; row < n; row += stride * textColumns {
		var line []byte
		for i := row; i < min(n, row+stride*textColumns); i += stride {
			line = append(line, mark(i))
		}
		fmt.Fprintf(w, "%7d %s\n", first+row, line)
	}
}

func (v *view) writeOwners(w io.Writer) {
	fmt.Fprintln(w, "\nWho owns each entry (. is empty, * is shared):")
	writeGrid(w, 0, len(v.Owners), func(i int) byte {
		switch {
		case v.Owners[i] < 0:
			return '.'
		case v.Shared[i]:
			return '*'
		}
		return ownerMarks[v.Owners[i]%len(ownerMarks)]
	})
}

func (s *spread) writeText(w io.Writer) {
	fmt.Fprintf(w, "%s: multiplier %s, shift %d. %d keys with %d values use %d slots over a span of %d.\n",
		s.Name, s.Multiplier, s.Shift, s.Keys, s.Values, s.Slots, len(s.Loads))
	fmt.Fprintln(w, "\nKeys in each slot (. is none, + is ten or more):")
	writeGrid(w, s.First, len(s.Loads), func(i int) byte { return ".123456789+"[min(s.Loads[i], 10)] })
	fmt.Fprintf(w, "\nUseful collisions, between keys of equal value, save %d slots.\n", s.Keys-s.Slots)
	for _, c := range s.Collisions {
		fmt.Fprintf(w, "  slot %d: %d keys with the value %s: %s\n", c.Slot, c.Count, c.Value, c.Keys)
	}
}
