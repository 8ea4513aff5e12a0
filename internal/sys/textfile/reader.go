// Package textfile reads text as people save it. It never waits for input beyond what it needs, so
// it suits pipes and terminals as well as files.
package textfile

import (
	"bufio"
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Reader turns text into valid UTF-8 whose lines end in \n.
//
// It reads UTF-16 that starts with a byte order mark or an ASCII character. Anything else is UTF-8,
// in which each invalid byte is taken as Windows-1252, a superset of Latin-1; so files joined from
// both kinds read well. Byte order marks are dropped wherever they stand, and CRLF and CR become \n.
type Reader struct {
	raw     *bufio.Reader // nil if the text needs no decoding
	text    io.Reader
	decoder decoder
}

// Decoded marks r as text that has been through a Reader, so that another leaves it alone.
func Decoded(r io.Reader) *Reader { return &Reader{text: r} }

// NewReader returns a Reader of r, which is r itself if that is one.
func NewReader(r io.Reader) *Reader {
	if text, ok := r.(*Reader); ok {
		return text
	}
	reader := &Reader{raw: bufio.NewReaderSize(r, 32<<10)}
	reader.text = transform.NewReader(reader.raw, transform.Chain(&reader.decoder, &tidier{}))
	return reader
}

// Read goes on while plenty of input has arrived, since the decoder gives only 4 KiB at a time.
func (r *Reader) Read(p []byte) (n int, err error) {
	const plenty = 1024
	for {
		got, err := r.text.Read(p[n:])
		n += got
		if err != nil || n == len(p) || r.raw == nil || r.raw.Buffered() < plenty {
			return n, err
		}
	}
}

// UsedWindows1252 reports whether any byte so far was not UTF-8.
func (r *Reader) UsedWindows1252() bool { return r.decoder.usedWindows1252 }

// decoder hands the bytes to the decoder that the first two call for.
type decoder struct {
	transform.NopResetter
	settled         bool
	utf16           transform.Transformer // nil for UTF-8
	usedWindows1252 bool
}

func (d *decoder) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	if !d.settled {
		// An empty line typed at a terminal must not wait for a second byte.
		if len(src) < 2 && !atEOF && !bytes.ContainsAny(src, "\r\n") {
			return 0, 0, transform.ErrShortSrc
		}
		d.settled = true
		d.utf16 = utf16Decoder(src)
	}
	if d.utf16 != nil {
		return d.utf16.Transform(dst, src, atEOF)
	}
	if len(src) <= len(dst) && utf8.Valid(src) {
		return copy(dst, src), len(src), nil
	}
	return d.mixed(dst, src, atEOF)
}

// utf16Decoder returns nil unless head starts like UTF-16.
func utf16Decoder(head []byte) transform.Transformer {
	isASCII := func(c byte) bool { return c > 0 && c < utf8.RuneSelf }
	switch {
	case len(head) < 2:
		return nil
	case head[0] == 0xff && head[1] == 0xfe, isASCII(head[0]) && head[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	case head[0] == 0xfe && head[1] == 0xff, head[0] == 0 && isASCII(head[1]):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	}
	return nil
}

// mixed copies what is UTF-8, and decodes each other byte as Windows-1252.
func (d *decoder) mixed(dst, src []byte, atEOF bool) (written, read int, err error) {
	for {
		n, _, err := encoding.UTF8Validator.Transform(dst[written:], src[read:], atEOF)
		written += n
		read += n
		if err != encoding.ErrInvalidUTF8 {
			return written, read, err
		}
		c := charmap.Windows1252.DecodeByte(src[read])
		if c == utf8.RuneError { // five bytes have no meaning there
			c = charmap.ISO8859_1.DecodeByte(src[read])
		}
		if utf8.RuneLen(c) > len(dst)-written {
			return written, read, transform.ErrShortDst
		}
		d.usedWindows1252 = true
		written += utf8.EncodeRune(dst[written:], c)
		read++
	}
}

// tidier drops byte order marks and mends line ends. It is given whole characters. It ends a line
// at CR at once, and drops an LF that follows later.
type tidier struct {
	transform.NopResetter
	afterCR bool
}

func (t *tidier) Transform(dst, src []byte, _ bool) (written, read int, err error) {
	const mark = "\ufeff"
	marked := bytes.Contains(src, []byte(mark))
	for read < len(src) {
		rest := src[read:]
		switch {
		case marked && bytes.HasPrefix(rest, []byte(mark)):
			read += len(mark)
		case rest[0] == '\n' && t.afterCR:
			t.afterCR = false
			read++
		case written == len(dst):
			return written, read, transform.ErrShortDst
		case rest[0] == '\r':
			t.afterCR = true
			dst[written] = '\n'
			written++
			read++
		default:
			plain := rest
			if i := bytes.IndexByte(rest, '\r'); i >= 0 {
				plain = rest[:i]
			}
			if marked {
				plain, _, _ = bytes.Cut(plain, []byte(mark))
			}
			n := copy(dst[written:], plain)
			t.afterCR = false
			written += n
			read += n
		}
	}
	return written, read, nil
}
