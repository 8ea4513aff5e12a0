package magic

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/framchess/fram/internal/sys/textfile"
)

// Scheme names the arithmetic that turns a key into an index.
type Scheme string

// The schemes. For sliders, o is the occupancy with every square outside the mask clear (white)
// or set (black, and both folds); lo and hi are its 32-bit halves; and the index is the value
// below, shifted right, plus the offset.
const (
	White      Scheme = "white"         // o * multiplier
	Black      Scheme = "black"         // o * multiplier
	WhiteSplit Scheme = "split32"       // lo*uint32(multiplier) ^ hi*uint32(multiplier>>32)
	BlackSplit Scheme = "split32-black" // the same
	FoldXor    Scheme = "fold"          // (hi ^ lo*3) * multiplier, in 32 bits
	FoldAdd    Scheme = "fold-add"      // (hi + lo*factor) * multiplier, in 32 bits
	Keys32     Scheme = "keys32"        // see KeyHash
	Keys64     Scheme = "keys64"
	TwoLevel   Scheme = "keys-two-level"
	Scaled     Scheme = "keys-scaled"
	Compact    Scheme = "keys-compact"
)

func (s Scheme) keyed() bool   { return s == Keys32 || s == Keys64 || s == Scaled || s.piloted() }
func (s Scheme) piloted() bool { return s == TwoLevel || s == Compact }
func (s Scheme) folded() bool  { return s == FoldXor || s == FoldAdd }
func (s Scheme) split() bool   { return s == WhiteSplit || s == BlackSplit }
func (s Scheme) black() bool   { return s == Black || s == BlackSplit || s.folded() }

func (s Scheme) pilotBytes() int {
	if s == Compact {
		return 1
	}
	return 2
}

// width returns the bits of the product that a scheme shifts.
func (s Scheme) width() int {
	if s.folded() || s.split() || s == Keys32 {
		return 32
	}
	return 64
}

// Hex is a number that JSON holds as a "0x…" string, since many readers round large numbers.
type Hex uint64

// MarshalText implements encoding.TextMarshaler.
func (h Hex) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%#x", uint64(h)), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (h *Hex) UnmarshalText(text []byte) error {
	digits, ok := strings.CutPrefix(strings.ToLower(string(text)), "0x")
	n, err := strconv.ParseUint(digits, 16, 64)
	if !ok || err != nil {
		return fmt.Errorf("%.40q is not 0x and up to 16 hex digits", text)
	}
	*h = Hex(n)
	return nil
}

// UnmarshalJSON implements json.Unmarshaler. It refuses null, which would else be read as 0.
func (h *Hex) UnmarshalJSON(text []byte) error {
	if !bytes.HasPrefix(text, []byte(`"`)) {
		return fmt.Errorf(`%.40q is not a string such as "0x2a"`, text)
	}
	return h.UnmarshalText(bytes.Trim(text, `"`))
}

// Table is the result of a search: all that is needed to fill a table and to index it.
type Table struct {
	Version  int      `json:"version"`
	Scheme   Scheme   `json:"scheme"`
	Entries  int      `json:"entries"`
	Files    int      `json:"files,omitempty"` // of the board; 0 means 8
	Ranks    int      `json:"ranks,omitempty"`
	PostMask bool     `json:"post_mask,omitempty"` // AND an entry with the attacks on an empty board
	Command  string   `json:"command,omitempty"`   // what made it
	Lookups  []Lookup `json:"lookups,omitempty"`   // for sliders
	Hash     *KeyHash `json:"hash,omitempty"`      // for keys
}

// Lookup is the hash of one square's rook, bishop or line.
type Lookup struct {
	Square     int    `json:"square"` // file + rank*files, so a1 is 0
	Line       string `json:"line"`   // rank, file, diagonal, antidiagonal, rook or bishop
	Mask       Hex    `json:"mask"`   // the squares whose occupancy matters
	Multiplier Hex    `json:"multiplier"`
	Shift      int    `json:"shift"`
	Offset     int    `json:"offset"`           // may be negative
	Factor     int    `json:"factor,omitempty"` // for FoldAdd
}

const (
	// A table has the lowest version that can hold it, so that older programs read all that they can.
	sliderVersion = 1
	newestVersion = 2

	maxEntries    = 1 << 24
	maxTableBytes = 512 << 20
)

// readText reads all of a text that has at most limit bytes.
func readText(r io.Reader, limit int) ([]byte, error) { return readAll(textfile.NewReader(r), limit) }

func readAll(r io.Reader, limit int) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err != nil {
		return nil, err
	}
	if len(text) > limit {
		return nil, errorf(ErrMalformed, "larger than the limit of %d MiB", limit>>20)
	}
	return text, nil
}

// ReadTable reads a table's JSON and checks its form. Verify checks its numbers.
func ReadTable(r io.Reader) (*Table, error) {
	data, err := readText(r, maxTableBytes)
	if err != nil {
		return nil, err
	}
	t := new(Table)
	if err := json.Unmarshal(data, t); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			err = fmt.Errorf("line %d: %w", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
		}
		return nil, errorf(ErrMalformed, "not a table in JSON: %w", err)
	}
	if err := t.checkForm(); err != nil {
		return nil, err
	}
	return t, nil
}

// checkForm makes sure that the table can be indexed and filled without a fault.
func (t *Table) checkForm() error {
	switch {
	case t.Version < 1 || t.Version > newestVersion:
		return errorf(ErrVersion, "the table has version %d; this program reads 1 to %d", t.Version, newestVersion)
	case t.Entries < 1 || t.Entries > maxEntries:
		return errorf(ErrMalformed, "entries is %d; it must be from 1 to %d", t.Entries, maxEntries)
	case t.Scheme.keyed():
		return withKind(ErrMalformed, t.checkKeyForm())
	case t.Scheme.slides():
		return withKind(ErrMalformed, t.checkSliderForm())
	}
	return errorf(ErrMalformed, "unknown scheme %q", t.Scheme)
}

func (t *Table) checkSliderForm() error {
	if len(t.Lookups) == 0 || t.Hash != nil {
		return errors.New("a table for sliders needs lookups, and no hash of keys")
	}
	b := t.board()
	if err := b.check(); err != nil {
		return err
	}
	for i, l := range t.Lookups {
		switch slotBits := t.Scheme.width() - l.Shift; {
		case l.Square < 0 || l.Square >= b.squares():
			return fmt.Errorf("lookup %d: square %d is off the board", i, l.Square)
		case !slices.Contains(t.Scheme.lines(), l.Line):
			return fmt.Errorf("lookup %d: scheme %s has no line %q", i, t.Scheme, l.Line)
		case slotBits < 1 || slotBits > maxSlotBits:
			return fmt.Errorf("%s: shift %d must leave 1 to %d bits of %d",
				b.name(l), l.Shift, maxSlotBits, t.Scheme.width())
		case t.Scheme.folded() && l.Multiplier>>32 != 0:
			return fmt.Errorf("%s: the multiplier has more than 32 bits", b.name(l))
		case l.Offset < -maxEntries || l.Offset > maxEntries:
			return fmt.Errorf("%s: offset %d is out of range", b.name(l), l.Offset)
		case t.Scheme == FoldAdd && (l.Factor < 1 || l.Factor > 255):
			return fmt.Errorf("%s: factor %d must be from 1 to 255", b.name(l), l.Factor)
		}
	}
	return nil
}

// Write writes the table as JSON, with one lookup on each line.
func (t *Table) Write(w io.Writer) error {
	head := *t
	head.Lookups, head.Hash = nil, nil
	text, err := json.MarshalIndent(head, "", "  ")
	if err != nil {
		return err
	}
	text = bytes.TrimSuffix(text, []byte("\n}"))
	if t.Hash != nil {
		hash, _ := json.Marshal(t.Hash) // numbers and strings only
		// Reading drops a byte order mark, even from a key.
		hash = bytes.ReplaceAll(hash, []byte("\ufeff"), []byte(`\ufeff`))
		text = fmt.Appendf(text, ",\n  \"hash\": %s", hash)
	} else {
		rows := make([][]byte, len(t.Lookups))
		for i, l := range t.Lookups {
			rows[i], _ = json.Marshal(l) // numbers and a string
		}
		text = fmt.Appendf(text, ",\n  \"lookups\": [\n    %s\n  ]", bytes.Join(rows, []byte(",\n    ")))
	}
	_, err = w.Write(append(text, "\n}\n"...))
	return err
}

func (t *Table) board() board { return newBoard(t.Files, t.Ranks) }
