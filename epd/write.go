package epd

import (
	"fmt"
	"io"
	"strings"
)

// Writer writes records, one to a line. It keeps no buffer.
type Writer struct{ out io.Writer }

// NewWriter returns a Writer to w.
func NewWriter(w io.Writer) *Writer { return &Writer{w} }

// Write writes the record as [Record.MarshalText] gives it, or nothing if that fails.
func (w *Writer) Write(r Record) error {
	text, err := r.MarshalText()
	if err == nil {
		_, err = w.out.Write(append(text, '\n'))
	}
	return err
}

// MarshalText returns the record as a line that [Parse] reads back the same: the operations in their
// order, then hmvc and fmvn unless they are 0 and 1. It refuses what EPD cannot hold, such as a line
// break in an operand.
func (r Record) MarshalText() ([]byte, error) {
	if err := r.Position.Validate(); err != nil {
		return nil, err
	}
	for _, o := range r.Operations {
		switch {
		case !isOpcode(o.Opcode):
			return nil, fmt.Errorf("%w: the opcode %.30q is not a letter followed by letters, digits and underscores",
				ErrMalformed, o.Opcode)
		case o.Opcode == "hmvc" || o.Opcode == "fmvn":
			return nil, fmt.Errorf("%w: %s belongs in the position, not among the operations", ErrMalformed, o.Opcode)
		case strings.ContainsAny(strings.Join(o.Operands, ""), "\r\n"):
			return nil, fmt.Errorf("%w: an operand of %s holds a line break", ErrMalformed, o.Opcode)
		}
	}
	return []byte(r.String()), nil
}

// String is like [Record.MarshalText] but checks nothing.
func (r Record) String() string {
	fen := r.Position.FEN()
	if r.Position.IsChess960() {
		fen = r.Position.ShredderFEN()
	}
	var b strings.Builder
	b.WriteString(strings.Join(strings.Fields(fen)[:4], " "))
	for _, o := range r.Operations {
		b.WriteString(" " + o.Opcode)
		for _, operand := range o.Operands {
			if takesStrings(o.Opcode) || operand == "" || strings.ContainsFunc(operand, endsWord) {
				operand = `"` + strings.ReplaceAll(strings.ReplaceAll(operand, `\`, `\\`), `"`, `\"`) + `"`
			}
			b.WriteString(" " + operand)
		}
		b.WriteByte(';')
	}
	if clock := r.Position.HalfmoveClock(); clock != 0 {
		fmt.Fprintf(&b, " hmvc %d;", clock)
	}
	if number := r.Position.FullmoveNumber(); number != 1 {
		fmt.Fprintf(&b, " fmvn %d;", number)
	}
	return b.String()
}

// takesStrings reports whether the standard has the opcode's operands always quoted.
func takesStrings(opcode string) bool {
	switch opcode {
	case "id", "eco", "nic", "tcri", "tcsi":
		return true
	}
	return len(opcode) == 2 && (opcode[0] == 'c' || opcode[0] == 'v') && '0' <= opcode[1] && opcode[1] <= '9'
}
