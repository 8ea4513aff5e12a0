package textfile

import (
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"
	"unicode/utf8"
)

func wide(order binary.AppendByteOrder, text string) string {
	var b []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		b = order.AppendUint16(b, unit)
	}
	return string(b)
}

// decode also checks that the result does not depend on how the input arrives.
func decode(t *testing.T, raw string) string {
	t.Helper()
	whole, err := io.ReadAll(NewReader(iotest.DataErrReader(strings.NewReader(raw))))
	slow, _ := io.ReadAll(NewReader(iotest.OneByteReader(strings.NewReader(raw))))
	// A line end that arrives alone cannot wait to see whether it is UTF-16.
	if err != nil || string(whole) != string(slow) && raw[0] != '\n' && raw[0] != '\r' {
		t.Fatalf("%q gives %q, %v, but %q byte by byte", raw, whole, err, slow)
	}
	return string(whole)
}

func TestEncodings(t *testing.T) {
	const text = "Réti “♞” 𝄞\n\nend"
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	for raw, want := range map[string]string{
		text: text, crlf: text, strings.ReplaceAll(text, "\n", "\r"): text,
		"\ufeff" + text + "\ufeff":               text,
		wide(binary.LittleEndian, "\ufeff"+crlf): text, wide(binary.LittleEndian, text): text,
		wide(binary.BigEndian, "\ufeff"+crlf): text, wide(binary.BigEndian, text): text,
		"R\xe9ti \x93\x80\x9f\x94 é\xe9": "Réti “€Ÿ” éé",
		strings.Repeat(crlf, 3000):       strings.Repeat(text, 3000),
		"\x81\x8d\x8f\x90\x9d":           "\u0081\u008d\u008f\u0090\u009d",
		strings.Repeat("\x80", 9000):     strings.Repeat("€", 9000),
		"x":                              "x",
	} {
		if got := decode(t, raw); got != want {
			t.Errorf("%.40q gives %.40q", raw, got)
		}
	}
}

func FuzzReader(f *testing.F) {
	for _, raw := range []string{"", "a\r\r\nb", "\xff\xfe\x00\xd8", "\xfe\xff\xd8\x00\x00", "\xf0\x9d\x84"} {
		f.Add(raw)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		if got := decode(t, raw); !utf8.ValidString(got) || strings.ContainsAny(got, "\r\ufeff") {
			t.Errorf("got %q", got)
		}
	})
}

func TestLinesCarryOnAfterALongOne(t *testing.T) {
	lines := NewLines(strings.NewReader("four\r\nfive!\n"+strings.Repeat("x", 1<<20)+"\n\nlast"), 4)
	for i, want := range []any{"four", ErrTooLong, ErrTooLong, "", "last", io.EOF} {
		line, err := lines.Next()
		if kind, _ := want.(error); !errors.Is(err, kind) || err == nil && (line != want || lines.Number() != i+1) {
			t.Errorf("line %d: got %q, %v, want %v", i+1, line, err, want)
		}
	}
}

type mustNotRead struct{ *testing.T }

func (r mustNotRead) Read([]byte) (int, error) {
	r.Error("read beyond the line")
	return 0, io.EOF
}

func TestLinesDoNotReadAhead(t *testing.T) {
	for _, raw := range []string{"\n", "uci\r", "uci\r\n", "\xe9\n", wide(binary.LittleEndian, "uci\n")} {
		if _, err := NewLines(io.MultiReader(strings.NewReader(raw), mustNotRead{t}), 9).Next(); err != nil {
			t.Errorf("%q: %v", raw, err)
		}
	}
}

func BenchmarkReader(b *testing.B) {
	text := strings.Repeat("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7\n", 20000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		_, _ = io.Copy(io.Discard, NewReader(strings.NewReader(text)))
	}
}
