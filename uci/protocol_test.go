package uci

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/pgn"
)

func moves(text string) (list []chess.Move) {
	for word := range strings.FieldsSeq(text) {
		var m chess.Move
		if err := m.UnmarshalText([]byte(word)); err != nil {
			panic(err)
		}
		list = append(list, m)
	}
	return list
}

func gameFrom(fen string) *chess.Game { return chess.NewGameFrom(chess.MustParseFEN(fen)) }

func TestParseInfo(t *testing.T) {
	for text, want := range map[string]Info{
		"depth 2 score cp 214 time 1242 nodes 5000000000 nps 34928 pv e2e4 e7e5": {
			Depth: 2, Score: Score{Centipawns: 214}, HasScore: true, Rank: 1, Time: 1242 * time.Millisecond,
			Nodes: 5e9, NodesPerSecond: 34928, Moves: moves("e2e4 e7e5")},
		"pv d2d4\t multipv 3  score mate -2 upperbound wdl 0 1 999 seldepth 9": {
			Moves: moves("d2d4"), Rank: 3, HasScore: true, Bound: UpperBound, SelDepth: 9,
			Score: Score{Centipawns: 2 - mateCentipawns, Mate: -2, IsMate: true, Draw: 1, Loss: 999}},
		"score lowerbound cp -5":                 {Score: Score{Centipawns: -5}, HasScore: true, Bound: LowerBound, Rank: 1},
		"currmove e2e4 currmovenumber 1":         {CurrentMove: moves("e2e4")[0], CurrentMoveNumber: 1},
		"hashfull 5 tbhits 6 sbhits 7 cpuload 8": {HashFull: 5, TablebaseHits: 6, CPULoad: 8},
		"currline 2 e2e4 refutation a2a3 e7e5":   {CurrentLine: moves("e2e4"), Refutation: moves("a2a3 e7e5")},
		"currline e2e4":                          {CurrentLine: moves("e2e4")},
		"depth 3 string depth 9  pv e2e4":        {Depth: 3, Text: "depth 9  pv e2e4"},
		"pv e2e4 e2e4 e7e5 depth 4":              {Moves: moves("e2e4"), Rank: 1, Depth: 4},
		"pv e2e4 0000 d2d4":                      {Moves: moves("e2e4"), Rank: 1},
		"ebf 1.5 depth nodes -3 time 1 score cp": {Time: time.Millisecond},
	} {
		if got := parseInfo(text, chess.Start()); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %+v\nwant %+v", text, got, want)
		}
	}
}

func TestScores(t *testing.T) {
	var order []int
	var texts []string
	for _, text := range []string{"mate 0", "mate -1", "mate -9", "cp -20000", "cp 0", "cp 35", "mate 9", "mate 1"} {
		score := parseInfo("score "+text, chess.Start()).Score
		order = append(order, score.Centipawns)
		texts = append(texts, score.String())
	}
	if !slices.IsSorted(order) || fmt.Sprint(texts) != "[#0 #-1 #-9 -200.00 +0.00 +0.35 #9 #1]" {
		t.Error(order, texts)
	}
	if got := (Score{Centipawns: 35}).Eval(chess.Black); got != (pgn.Eval{Centipawns: -35}) {
		t.Error(got)
	}
	if got := parseInfo("score mate 2", chess.Start()).Score.Eval(chess.White); got != (pgn.Eval{Mate: 2, IsMate: true}) {
		t.Error(got)
	}
}

func TestGreetingAndOptions(t *testing.T) {
	e, sent := fake(t, "uci", "A banner\r\njoho id  name\tDeep  Fake\rid author Zoë\r\n"+
		"option name Nullmove type check default true\n"+
		"option name Book  type type spin default 2 min -1 max 4\n"+
		"option name Style type combo default Very Solid var Very Solid var Risky\n"+
		"option name Path type string default c:\\my  var\\ min\n"+
		"option name Tables type string default <empty>\n"+
		"option name Log type string default\n"+
		"option name Clear Hash type button\n"+
		"option name Broken\nuciok\nregistration checking\nregistration error",
		"register", "registration error")
	want := []Option{
		{Name: "Nullmove", Type: Check, Default: "true", Value: "true"},
		{Name: "Book type", Type: Spin, Default: "2", Value: "2", Min: -1, Max: 4},
		{Name: "Style", Type: Combo, Default: "Very Solid", Value: "Very Solid", Choices: []string{"Very Solid", "Risky"}},
		{Name: "Path", Type: String, Default: `c:\my  var\ min`, Value: `c:\my  var\ min`, blank: "<empty>"},
		{Name: "Tables", Type: String, blank: "<empty>"},
		{Name: "Log", Type: String},
		{Name: "Clear Hash", Type: Button},
	}
	if got := e.Options(); !reflect.DeepEqual(got, want) || e.Name() != "Deep  Fake" || e.Author() != "Zoë" {
		t.Errorf("%q by %q has %+v", e.Name(), e.Author(), got)
	}

	for _, c := range [][2]string{{"Nullmove", "1"}, {"Book type", "5"}, {"Book type", "x"}, {"Style", "Wild"}, {"Path", "a\nquit"}, {"Clear Hash", "now"}} {
		if err := e.SetOption(t.Context(), c[0], c[1]); !errors.Is(err, ErrOptionValue) {
			t.Errorf("%q: %v", c, err)
		}
	}
	if err := e.SetOption(t.Context(), "Broken", "1"); !errors.Is(err, ErrUnknownOption) {
		t.Error(err)
	}
	for _, c := range [][2]string{{"nullmove", "FALSE"}, {"style", "risky"}, {"Tables", ""}, {"Log", ""}, {"clear hash", ""}} {
		check(t, e.SetOption(t.Context(), c[0], c[1]))
	}
	if style, _ := e.Option("STYLE"); style.Value != "Risky" {
		t.Errorf("%+v", style)
	}
	const commands = "uci; register later; setoption name Nullmove value false; setoption name Style value Risky; " +
		"setoption name Tables value <empty>; setoption name Log value; setoption name Clear Hash; quit"
	if got := sent(); got != commands {
		t.Error(got)
	}
}

func TestGoCommand(t *testing.T) {
	clock := &Clock{Remaining: [2]time.Duration{time.Minute, -1}, Increment: [2]time.Duration{0, time.Second}, MovesToGo: 9}
	for want, limits := range map[string]Limits{
		"go infinite":                                         {},
		"go infinite searchmoves e2e4 d2d4":                   {Moves: moves("e2e4 d2d4")},
		"go depth 1 nodes 2 mate 3 movetime 1":                {Depth: 1, Nodes: 2, Mate: 3, MoveTime: time.Microsecond},
		"go ponder wtime 60000 btime 1 binc 1000 movestogo 9": {Clock: clock, Ponder: make(chan struct{})},
	} {
		if got := limits.command(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPositionCommand(t *testing.T) {
	game := chess.NewGame()
	check(t, game.PlayUCI("e2e4"))
	passed := game.Clone()
	check(t, passed.Pass())
	check(t, passed.PlayUCI("d2d4"))
	shuffled := gameFrom("2k5/8/8/8/8/8/8/1R4KR w H - 0 1")
	check(t, shuffled.PlaySAN("O-O"))
	for want, game := range map[string]*chess.Game{
		"startpos":            chess.NewGame(),
		"startpos moves e2e4": game,
		"fen rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2 moves d2d4": passed,
		"fen 2k5/8/8/8/8/8/8/1R4KR w H - 0 1 moves g1h1":                            shuffled,
	} {
		if got := positionCommand(game); got != "position "+want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestResult(t *testing.T) {
	e, _ := fake(t, "go", "info multipv 2 score cp 1 pv a2a3\ninfo multipv 1 score cp 9 pv d2d4\n"+
		"info multipv 2 score cp 5 pv e2e4 c7c5\ninfo score cp 50 lowerbound\ninfo multipv 999999999 pv a2a3\ninfo nodes 77\n"+
		"bestmove E2E4 ponder c7c5\nbestmove a2a3")
	for range 2 { // the second "bestmove" must not answer the next search
		reports := 0
		r, err := e.Analyze(t.Context(), chess.NewGame(), Limits{Depth: 1}, func(Info) { reports++ })
		check(t, err)
		got := fmt.Sprint(r.Move, r.Ponder, r.Score, r.Nodes, len(r.Lines), r.Lines[0].Moves, r.Lines[1].Moves, reports)
		if got != "e2e4 c7c5 +0.05 77 2 [d2d4] [e2e4 c7c5] 6" {
			t.Error(got)
		}
	}
}

func TestSearchSetsItsSwitches(t *testing.T) {
	var options string
	for _, name := range []string{"UCI_Chess960", "UCI_AnalyseMode", "Ponder"} {
		options += "option name " + name + " type check default false\n"
	}
	e, sent := fake(t, "uci", options+"uciok", "ponderhit", "bestmove e2e4", "go", "")
	hit := make(chan struct{})
	close(hit)
	limits := Limits{Depth: 1, Ponder: hit}
	_, err := e.Analyze(t.Context(), chess.NewGameFrom(chess.Start().AsChess960()), limits, nil)
	check(t, err)
	check(t, e.NewGame(t.Context()))
	_, err = e.Play(t.Context(), chess.NewGame(), limits)
	check(t, err)
	const want = "uci; setoption name UCI_Chess960 value true; setoption name UCI_AnalyseMode value true; setoption name Ponder value true; " +
		"position fen rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w HAha - 0 1; go ponder depth 1; ponderhit; ucinewgame; " +
		"setoption name UCI_Chess960 value false; setoption name UCI_AnalyseMode value false; position startpos; go ponder depth 1; ponderhit; quit"
	if got := sent(); got != want {
		t.Error(got)
	}
}

func TestBadSearchesAreNeverSent(t *testing.T) {
	e, sent := fake(t)
	for want, c := range map[string]struct {
		start  chess.Position
		limits Limits
	}{
		"king":     {chess.Position{}, Limits{Depth: 1}},
		"negative": {chess.Start(), Limits{Depth: -1}},
		"illegal":  {chess.Start(), Limits{Depth: 1, Moves: moves("e2e5")}},
		"0000":     {chess.Start(), Limits{Depth: 1, Moves: []chess.Move{chess.NoMove}}},
		"Chess960": {chess.Start().AsChess960(), Limits{Depth: 1}},
	} {
		if _, err := e.Play(t.Context(), chess.NewGameFrom(c.start), c.limits); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%v does not say %q", err, want)
		}
	}
	if got := sent(); got != "uci; quit" {
		t.Error(got)
	}
}
