package epd

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/sys/textfile"
)

const maxLine = 1 << 20

// LineError is a fault in one line. Reading can go on with the next.
type LineError struct {
	Line int // from 1
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

// Unwrap returns the cause.
func (e *LineError) Unwrap() error { return e.Err }

// Reader reads records from UTF-8, UTF-16 or Latin-1 text with any line ends. It skips blank lines and
// those that start with "#", "%", ";" or "//". A line may be up to 1 MiB long.
type Reader struct{ lines *textfile.Lines }

// NewReader returns a Reader of r.
func NewReader(r io.Reader) *Reader { return &Reader{textfile.NewLines(r, maxLine)} }

// Read returns the next record, or io.EOF after the last. A bad line gives a [*LineError].
func (r *Reader) Read() (Record, error) {
	for {
		line, err := r.lines.Next()
		if errors.Is(err, textfile.ErrTooLong) {
			return Record{}, &LineError{r.Line(), fmt.Errorf("%w: the line is longer than 1 MiB", ErrMalformed)}
		} else if err != nil {
			return Record{}, err
		}
		line = strings.TrimFunc(line, isBlank)
		if line == "" || strings.ContainsAny(line[:1], "#%;") || strings.HasPrefix(line, "//") {
			continue
		}
		record, err := Parse(line)
		if err != nil {
			return Record{}, &LineError{r.Line(), err}
		}
		return record, nil
	}
}

// Line returns the number of the line that was read last, from 1.
func (r *Reader) Line() int { return r.lines.Number() }

// All yields what Read returns, until the input ends or fails. It goes on after a [*LineError].
func (r *Reader) All() iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		for {
			record, err := r.Read()
			if err == io.EOF || !yield(record, err) {
				return
			}
			if _, local := errors.AsType[*LineError](err); err != nil && !local {
				return
			}
		}
	}
}

// Parse reads one record. The last semicolon may be left out. The position must satisfy
// [chess.ParseFEN].
func Parse(line string) (Record, error) {
	clauses, err := split(line)
	if err != nil {
		return Record{}, err
	}
	const positionFields = 4
	head := clauses[0]
	if len(head) < positionFields {
		return Record{}, fmt.Errorf("%w: %.60q does not start with a board, a turn, castling rights and an en passant square",
			ErrMalformed, line)
	}
	fen := append(head[:positionFields:positionFields], "0", "1")
	head = head[positionFields:]
	for i := positionFields; i < len(fen) && len(head) > 0 && !isOpcode(head[0]); i++ {
		fen[i], head = head[0], head[1:]
	}
	clauses[0] = head

	var r Record
	for _, words := range clauses {
		switch {
		case len(words) == 0:
		case !isOpcode(words[0]):
			return Record{}, fmt.Errorf("%w: %.30q stands where an opcode such as bm or id belongs", ErrMalformed, words[0])
		case words[0] != "hmvc" && words[0] != "fmvn":
			r.Operations = append(r.Operations, Operation{words[0], words[1:]})
		case len(words) != 2:
			return Record{}, fmt.Errorf("%w: %s needs one number", ErrMalformed, words[0])
		case words[0] == "hmvc":
			fen[positionFields] = words[1]
		default:
			fen[positionFields+1] = words[1]
		}
	}
	r.Position, err = chess.ParseFEN(strings.Join(fen, " "))
	if err != nil {
		return Record{}, err
	}
	return r, nil
}

// split cuts a line at its semicolons, and each part into words and strings.
func split(line string) ([][]string, error) {
	clauses := [][]string{nil}
	for {
		line = strings.TrimLeftFunc(line, isBlank)
		var word string
		switch first, size := utf8.DecodeRuneInString(line); {
		case size == 0:
			return clauses, nil
		case first == ';':
			clauses, line = append(clauses, nil), line[size:]
			continue
		case first == '"' || first == '“':
			var closed bool
			word, line, closed = cutString(line[size:], first == '“')
			if !closed {
				return nil, fmt.Errorf("%w: the string %.30q has no closing quote", ErrMalformed, word)
			}
		default:
			end := strings.IndexFunc(line, endsWord)
			if end < 0 {
				end = len(line)
			}
			word, line = line[:end], line[end:]
		}
		last := &clauses[len(clauses)-1]
		*last = append(*last, word)
	}
}

// cutString reads up to a closing quote, which may be curly if the opening one was. A backslash
// escapes only a quote or another backslash, so that a Windows path survives.
func cutString(text string, curly bool) (value, rest string, closed bool) {
	var b strings.Builder
	for i := 0; i < len(text); i++ {
		switch tail := text[i:]; {
		case tail[0] == '"':
			return b.String(), tail[1:], true
		case curly && strings.HasPrefix(tail, "”"):
			return b.String(), tail[len("”"):], true
		case strings.HasPrefix(tail, `\"`) || strings.HasPrefix(tail, `\\`):
			i++
		}
		b.WriteByte(text[i])
	}
	return b.String(), "", false
}

// isBlank includes the NUL bytes and the DOS end-of-file mark that pad old collections.
func isBlank(c rune) bool { return unicode.IsSpace(c) || c == 0 || c == 0x1a }

func endsWord(c rune) bool { return isBlank(c) || c == ';' || c == '"' || c == '“' }

func isOpcode(word string) bool {
	for i, c := range word {
		letter := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
		if !letter && (i == 0 || c != '_' && (c < '0' || c > '9')) {
			return false
		}
	}
	return word != ""
}

// UnmarshalText reads a record as [Parse] does.
func (r *Record) UnmarshalText(text []byte) error {
	record, err := Parse(string(text))
	if err == nil {
		*r = record
	}
	return err
}
