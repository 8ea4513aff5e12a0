// Package textfile reads text as people save it. It never waits for input beyond what it needs, so
// it suits pipes and terminals as well as files.
package textfile

import (
	"bytes"
	"encoding/binary"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	chunkSize = 32 << 10
	bom       = '\ufeff'
)

// Reader turns text into valid UTF-8 whose lines end in \n.
//
// It reads UTF-16 that starts with a byte order mark or an ASCII character. Anything else is UTF-8,
// in which each invalid byte is taken as Windows-1252, a superset of Latin-1; so files joined from
// both kinds read well. Byte order marks are dropped wherever they stand, and CRLF and CR become \n.
type Reader struct {
	source  io.Reader
	err     error
	buffer  []byte
	raw     []byte // the part of buffer that is not yet decoded
	scratch []byte
	text    []byte // decoded and not yet handed out
	order   binary.ByteOrder
	sniffed bool // order is settled: nil for UTF-8
	afterCR bool
}

// NewReader returns a Reader of r.
func NewReader(r io.Reader) *Reader { return &Reader{source: r, buffer: make([]byte, chunkSize)} }

// Read implements io.Reader.
func (r *Reader) Read(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	if err := r.fill(); err != nil {
		return 0, err
	}
	n := copy(p, r.text)
	r.text = r.text[n:]
	return n, nil
}

// fill returns an error, or leaves some text to hand out.
func (r *Reader) fill() error {
	for idle := 0; len(r.text) == 0; {
		if r.err != nil {
			return r.err
		}
		kept := copy(r.buffer, r.raw)
		n, err := r.source.Read(r.buffer[kept:])
		if n > 0 {
			idle = 0
		} else if idle++; idle > 100 && err == nil {
			err = io.ErrNoProgress
		}
		r.raw, r.err = r.buffer[:kept+n], err
		switch {
		case !r.sniff():
		case r.order == nil:
			r.text = r.fixLineEnds(r.decodeUTF8())
		default:
			r.text = r.fixLineEnds(r.decodeUTF16())
		}
	}
	return nil
}

// sniff settles the encoding from the first two bytes, and reports whether it has.
func (r *Reader) sniff() bool {
	switch b := r.raw; {
	case r.sniffed:
	case len(b) < 2:
		r.sniffed = r.err != nil || len(b) == 1 && (b[0] == '\n' || b[0] == '\r')
		return r.sniffed
	case b[0] == 0xff && b[1] == 0xfe, b[0]-1 < 0x7f && b[1] == 0:
		r.order = binary.LittleEndian
	case b[0] == 0xfe && b[1] == 0xff, b[0] == 0 && b[1]-1 < 0x7f:
		r.order = binary.BigEndian
	}
	r.sniffed = true
	return true
}

// windows1252 holds the characters of bytes 0x80 to 0x9f, where it differs from Latin-1.
var windows1252 = []rune("€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ")

func (r *Reader) decodeUTF8() []byte {
	in := r.raw
	for i := len(in) - 1; r.err == nil && i >= max(0, len(r.raw)-3); i-- {
		if !utf8.FullRune(r.raw[i:]) {
			in = r.raw[:i] // the rest of this character is still to come
		}
	}
	r.raw = r.raw[len(in):]
	if utf8.Valid(in) && !bytes.Contains(in, []byte(string(bom))) {
		return in
	}
	out := r.scratch[:0]
	for len(in) > 0 {
		c, size := utf8.DecodeRune(in)
		if size == 1 {
			if c = rune(in[0]); c&^0x1f == 0x80 {
				c = windows1252[c-0x80]
			}
		}
		if in = in[size:]; c != bom {
			out = utf8.AppendRune(out, c)
		}
	}
	r.scratch = out
	return out
}

func (r *Reader) decodeUTF16() []byte {
	out := r.scratch[:0]
	for len(r.raw) >= 2 {
		c, size := rune(r.order.Uint16(r.raw)), 2
		if c&^0x3ff == 0xd800 { // the first half of a pair
			if len(r.raw) >= 4 {
				if c = utf16.DecodeRune(c, rune(r.order.Uint16(r.raw[2:]))); c != utf8.RuneError {
					size = 4
				}
			} else if r.err == nil {
				break
			}
		}
		if r.raw = r.raw[size:]; c != bom {
			out = utf8.AppendRune(out, c)
		}
	}
	if r.err != nil && len(r.raw) == 1 {
		out, r.raw = utf8.AppendRune(out, utf8.RuneError), nil
	}
	r.scratch = out
	return out
}

// fixLineEnds works in place. It ends a line at CR at once, and drops an LF that follows later.
func (r *Reader) fixLineEnds(text []byte) []byte {
	out := text[:0]
	for len(text) > 0 {
		if r.afterCR && text[0] == '\n' {
			text = text[1:]
		}
		i := bytes.IndexByte(text, '\r')
		if r.afterCR = i >= 0; !r.afterCR {
			if len(out) == 0 {
				return text
			}
			return append(out, text...)
		}
		out, text = append(append(out, text[:i]...), '\n'), text[i+1:]
	}
	return out
}
