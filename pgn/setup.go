package pgn

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/framchess/fram/chess"
)

// rules are what a Variant tag asks for.
type rules uint8

const (
	unnamedRules  rules = iota // the FEN's castling rights tell
	standardRules              // castling only from the usual squares
	wildRules                  // the standard ones, from a position that a chess server made up
	chess960Rules
)

var variantPunctuation = strings.NewReplacer(" ", "", "-", "", "_", "", "/", "", "?", "")

func (t Tags) rules() (rules, error) {
	name := t.Get("Variant")
	if name == "" {
		return unnamedRules, nil
	}
	switch variantPunctuation.Replace(strings.ToLower(name)) {
	case "", "fromposition", "odds", "oddschess":
		return unnamedRules, nil
	case "standard", "standardchess", "chess", "normal", "classical", "rapid", "blitz", "bullet", "lightning", "untimed":
		return standardRules, nil
	case "chess960", "960", "fischerandom", "fischerrandom", "fischerrandomchess", "frc", "dfrc", "wildfr",
		"freestyle", "freestylechess":
		return chess960Rules, nil
	case "wild0", "wild1", "wild2", "wild3", "wild4", "wild5", "wild7", "wild8", "wild8a",
		"wildcastle", "nocastle", "shuffle", "shufflechess":
		if t.fen() == "" {
			return 0, fmt.Errorf("%w %.40q: it needs a FEN tag", ErrVariant, name)
		}
		return wildRules, nil
	}
	return 0, fmt.Errorf("%w %.40q: only standard chess and Chess960 are read", ErrVariant, name)
}

func (t Tags) fen() string { return strings.TrimSpace(t.Get("FEN")) }

// start returns the position that the tags describe, and what had to be dropped or assumed.
func (t Tags) start() (p chess.Position, notes []error, err error) {
	rules, err := t.rules()
	if err != nil {
		return p, nil, err
	}
	p = chess.Start()
	if fen := t.fen(); fen != "" {
		p, notes, err = chess.ParseFENLenient(fen)
		if err != nil {
			return chess.Position{}, nil, fmt.Errorf("FEN tag: %w", err)
		}
	} else if t.Get("SetUp") == "1" {
		notes = []error{errNoFEN}
	}
	switch {
	case rules == chess960Rules:
		p = p.AsChess960()
	case rules != unnamedRules && p.IsChess960():
		standard := asStandard(p)
		if standard.CastlingRooks() != p.CastlingRooks() {
			notes = append(notes, errStaleRight)
		}
		p = standard
	}
	return p, notes, nil
}

// asStandard drops the castling rights that standard chess cannot have.
func asStandard(p chess.Position) chess.Position {
	var corners chess.SquareSet
	for _, c := range [2]chess.Color{chess.White, chess.Black} {
		if p.King(c) == c.Relative(chess.E1) {
			corners |= chess.SetOf(c.Relative(chess.A1), c.Relative(chess.H1))
		}
	}
	s := p.Setup()
	s.CastlingRooks &= corners
	s.Chess960 = false
	standard, _ := s.Position() // fewer rights cannot make it invalid
	return standard
}

// completeFEN mends a FEN that stops short, or that has a link's underscores. The moves show who
// castles, so every right that the board allows is given. It returns "" if it cannot help.
func completeFEN(fen string) string {
	fields := strings.Fields(strings.ReplaceAll(fen, "_", " "))
	if len(fields) == 0 || len(strings.Fields(fen)) >= 4 {
		return ""
	}
	for _, turn := range []string{"w", "b"} {
		missing := []string{"", turn, "KQkq", "-"}[min(len(fields), 4):]
		p, _, err := chess.ParseFENLenient(strings.Join(slices.Concat(fields, missing), " "))
		if err != nil {
			continue
		}
		if len(fields) < 3 {
			p = asStandard(p)
		}
		return p.FEN()
	}
	return ""
}

// setUp finds the position that the game in hand starts from.
func (r *Reader) setUp() *Error {
	g := r.game
	line := max(r.fenLine, r.firstLine)
	if r.Lenient && r.fenLine > 0 {
		if whole := completeFEN(g.Tags.fen()); whole != "" {
			r.warn(line, "set-up: the FEN was read as %s", whole)
			g.Tags.Set("FEN", whole)
		}
	}
	start, notes, err := g.Tags.start()
	if errors.Is(err, ErrVariant) {
		line = max(r.variantLine, r.firstLine)
	}
	if err != nil {
		return &Error{r.number, line, err}
	}
	for _, note := range notes {
		r.warn(line, "set-up: %w", note)
	}
	g.Start = start
	if r.Lenient && r.fenLine > 0 {
		r.explainRules(line)
	}
	return nil
}

func (r *Reader) explainRules(line int) {
	switch rules, _ := r.game.Tags.rules(); {
	case rules == wildRules:
		r.warn(line, "set-up: the variant %.40q was played from its FEN, by the standard rules", r.game.Tags.Get("Variant"))
	case rules == unnamedRules && r.game.Start.IsChess960():
		r.warn(line, "set-up: the game was read as Chess960, because of its castling rights")
	}
}

// readDiagram reads on in a game whose position cannot be played. That is a fault only if it has moves.
func (r *Reader) readDiagram(fault *Error) *Error {
	if !r.Lenient && !r.KeepDiagrams || !errors.Is(fault, chess.ErrInvalidPosition) {
		return fault
	}
	if r.open && r.readMoves() != nil { // on an empty board every move is illegal
		return fault
	}
	if !r.KeepDiagrams {
		fault.Err = fmt.Errorf("%w: %w", ErrDiagram, fault.Err)
		return fault
	}
	return nil
}
