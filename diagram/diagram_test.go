package diagram

import (
	"encoding/xml"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Children   []element  `xml:",any"`
	Text       string     `xml:",chardata"`
}

func (e element) get(name string) string {
	for _, a := range e.Attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func parse(t *testing.T, b Board) element {
	t.Helper()
	var root element
	if err := xml.Unmarshal([]byte(b.SVG()), &root); err != nil {
		t.Fatalf("%v in\n%s", err, b.SVG())
	}
	return root
}

// contents lists the pieces and labels of a drawing, with their places.
func contents(root element) (all []string) {
	for _, group := range root.Children {
		for _, e := range group.Children {
			place := e.get("x") + "," + e.get("y")
			switch e.XMLName.Local {
			case "use":
				all = append(all, fmt.Sprint(group.get("fill"), " ", e.get("href"), " ", place))
			case "text":
				all = append(all, e.Text+" "+place)
			}
		}
	}
	return all
}

func TestPiecesAndCoordinatesFromBothSides(t *testing.T) {
	p := chess.MustParseFEN("7k/2p5/8/8/8/8/8/KN6 w - - 0 1")
	for bottom, want := range map[chess.Color][]string{
		chess.White: {"#fff #fram-king 0,700", "#fff #fram-knight 100,700", "#2b313b #fram-pawn 200,100", "a 83,793", "8 4,23"},
		chess.Black: {"#fff #fram-king 700,0", "#fff #fram-knight 600,0", "#2b313b #fram-pawn 500,600", "h 83,793", "1 4,23"},
	} {
		got := contents(parse(t, Board{Position: p, Bottom: bottom}))
		for _, item := range want {
			if !slices.Contains(got, item) || len(got) != 4+16 {
				t.Errorf("from %v's side, want %q among 20: %q", bottom, item, got)
			}
		}
	}
	if got := contents(parse(t, Board{NoCoordinates: true})); got != nil {
		t.Errorf("an empty board holds %q", got)
	}
}

func TestEveryPieceHasAShape(t *testing.T) {
	alone := Board{Position: chess.Start()}.SVG()
	shared := Board{Position: chess.Start(), SharedPieces: true}.SVG()
	for kind := chess.Pawn; kind <= chess.King; kind++ {
		id := fmt.Sprintf(`id="fram-%v"`, kind)
		if !strings.Contains(alone, id) || !strings.Contains(Pieces(), id) || strings.Contains(shared, id) {
			t.Errorf("%s is in the wrong places", id)
		}
	}
}

func TestArrowsEndOnTheirSquares(t *testing.T) {
	const from = bitboard.C3
	for to := range chess.Square(64) {
		if to == from {
			continue
		}
		root := parse(t, Board{Bottom: chess.Black, Arrows: []Arrow{MoveArrow(chess.NewMove(from, to), Blue)}})
		arrow := root.Children[len(root.Children)-1]
		var x, y, degrees, neck, tip float64
		text := arrow.get("transform") + arrow.get("d")
		if _, err := fmt.Sscanf(text, "translate(%f %f) rotate(%f)M25 -8H%fV-24L%f", &x, &y, &degrees, &neck, &tip); err != nil {
			t.Fatal(text, err)
		}
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		if end := bitboard.SquareAt(7-int(x+tip*cos)/unit, int(y+tip*sin)/unit); end != to || arrow.get("fill") != string(Blue) {
			t.Errorf("the arrow to %v ends on %v, in %s", to, end, arrow.get("fill"))
		}
	}
}

func TestMarks(t *testing.T) {
	checked := chess.MustParseFEN("R6k/8/8/8/8/8/8/K7 b - - 0 1")
	for want, board := range map[string]Board{
		`<circle cx="50" cy="750" r="45" fill="none" stroke="#128a45"`:  {Marks: []Mark{{}}},
		`<circle cx="450" cy="450" r="45" fill="none" stroke="#dc2f3a"`: {Arrows: []Arrow{{bitboard.E4, bitboard.E4, Red}}},
		`<rect x="100" y="0" width="100" height="100" fill="pink"`:      {Marks: []Mark{{bitboard.B8, "pink", Fill}}},
		`<circle cx="750" cy="750" r="15"`:                              {Marks: []Mark{{bitboard.H1, "", Dot}}},
		`<path d="M22 22l56 56`:                                         {Marks: []Mark{{bitboard.A8, "", Cross}}},
		`<rect x="400" y="400"`:                                         {LastMove: chess.NewMove(bitboard.E2, bitboard.E4)},
		`<circle cx="750" cy="50" r="48"`:                               {Position: checked},
	} {
		parse(t, board)
		if !strings.Contains(board.SVG(), want) {
			t.Errorf("no %s in\n%s", want, board.SVG())
		}
	}
	off := Board{Marks: []Mark{{Square: 64}}, Arrows: []Arrow{{To: 200}}}
	if off.SVG() != (Board{}).SVG() {
		t.Error("drew off the board")
	}
}

func TestTextStaysText(t *testing.T) {
	const text = `"><b>Zoë & 'co'</b>`
	board := Board{Label: text + "\x00", Light: text, Dark: text, Marks: []Mark{{Color: text}}, Arrows: []Arrow{{To: 1, Color: text}}}
	if got := parse(t, board).get("aria-label"); got != text+"\ufffd" || strings.Contains(board.SVG(), "<b>") {
		t.Errorf("label %q in\n%s", got, board.SVG())
	}
}
