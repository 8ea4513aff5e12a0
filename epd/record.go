// Package epd reads and writes Extended Position Description, the one-line format of test suites and
// opening lists: the first four fields of a FEN, then operations that each end in a semicolon.
//
//	2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - - bm Qg6; id "WAC.001";
//
// A whole FEN may stand in place of the four fields, so a list of FENs is read too. Operands stay text
// until a method such as [Record.Moves] resolves them, so opcodes of any meaning pass through.
package epd

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/framchess/fram/chess"
)

// ErrMalformed reports text that is not EPD. Faults in a position or a move wrap the errors of
// package chess instead.
var ErrMalformed = errors.New("malformed EPD")

// Record is one line of EPD. The operations hmvc and fmvn are not listed: they are the move counters
// of Position.
type Record struct {
	Position   chess.Position
	Operations []Operation
}

// Operation is an opcode, such as "bm", and its operands without their quotes.
type Operation struct {
	Opcode   string
	Operands []string
}

// Has reports whether the record has the opcode, with or without operands.
func (r Record) Has(opcode string) bool {
	return slices.ContainsFunc(r.Operations, func(o Operation) bool { return o.Opcode == opcode })
}

// Operands returns the opcode's operands: those of each occurrence, should it be repeated.
func (r Record) Operands(opcode string) []string {
	var operands []string
	for _, o := range r.Operations {
		if o.Opcode == opcode {
			operands = append(operands, o.Operands...)
		}
	}
	return operands
}

// Text returns the opcode's operands joined by spaces, or "" if it is absent. It suits id and the
// comments c0 to c9.
func (r Record) Text(opcode string) string { return strings.Join(r.Operands(opcode), " ") }

// Set gives the opcode these operands, in its present place or else at the end.
func (r *Record) Set(opcode string, operands ...string) {
	at := slices.IndexFunc(r.Operations, func(o Operation) bool { return o.Opcode == opcode })
	if at < 0 {
		at = len(r.Operations)
	}
	r.Delete(opcode)
	r.Operations = slices.Insert(r.Operations, at, Operation{opcode, operands})
}

// Delete removes the opcode. Copies of the record keep it.
func (r *Record) Delete(opcode string) {
	r.Operations = slices.DeleteFunc(slices.Clone(r.Operations), func(o Operation) bool { return o.Opcode == opcode })
}

// Moves reads the opcode's operands as a choice of legal moves, as bm and am hold. They may be in any
// notation that [chess.Position.ParseSAN] takes. A mate distance among them is left to [Record.Mate].
func (r Record) Moves(opcode string) ([]chess.Move, error) { return r.resolve(opcode, false) }

// Line reads the opcode's operands as moves played in turn, as pv holds. Move numbers are skipped.
func (r Record) Line(opcode string) ([]chess.Move, error) { return r.resolve(opcode, true) }

func (r Record) resolve(opcode string, inTurn bool) ([]chess.Move, error) {
	var moves []chess.Move
	p := r.Position
	for _, word := range r.words(opcode) {
		if rest := strings.TrimLeft(word, "0123456789"); strings.HasPrefix(rest, ".") {
			word = strings.TrimLeft(rest, ".")
		}
		if word == "" || word == "e.p." || word[0] == '#' {
			continue
		}
		m, err := p.ParseSAN(word)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", opcode, err)
		}
		moves = append(moves, m)
		if inTurn {
			p.Make(m)
		}
	}
	return moves, nil
}

// words splits a list however it is written: quoted whole, or with commas.
func (r Record) words(opcode string) []string {
	return strings.Fields(strings.ReplaceAll(r.Text(opcode), ",", " "))
}

// Mate returns the number of moves to mate that the record states as "dm 3" or "bm #3", or 0 if it
// states none. The number is negative when the side to move is mated.
func (r Record) Mate() (int, error) {
	text, stated := r.Text("dm"), r.Has("dm")
	for _, word := range r.words("bm") {
		if distance, found := strings.CutPrefix(word, "#"); found {
			text, stated = distance, true
		}
	}
	if !stated {
		return 0, nil
	}
	moves, err := strconv.Atoi(text)
	if err != nil || moves == 0 {
		return 0, fmt.Errorf("%w: %.20q is not a number of moves to mate", ErrMalformed, text)
	}
	return moves, nil
}
