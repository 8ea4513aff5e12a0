package cecp

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/front/console"
	"github.com/framchess/fram/internal/sys/testenv"
	"github.com/framchess/fram/polyglot"
)

const (
	anyMove   = `move \w{4,5}`
	mateInOne = "setboard 7k/8/6K1/8/8/8/8/R7 w - - 0 1"
	endless   = "st 100000"
	shuffle   = "g1f3 / g8f6 / f3g1 / f6g8 / g1f3 / g8f6 / f3g1"
	lost      = "setboard 1k6/pp6/8/8/8/8/4QRPP/5RK1 b - - 0 1"
)

// Each row is a conversation, in pairs of what is sent and the whole answer. It starts with "new", and
// a depth limit.
func TestConversations(t *testing.T) {
	for name, steps := range map[string][]string{
		"replies as Black":  {"e2e4", `move .[78]..`, "usermove Nf3", anyMove},
		"go and playother":  {"force / e2e4 / e7e5", "", "go", `move .[124]..`, "force / playother", "", "a7a6", anyMove},
		"moves sent early":  {"e2e4 / a2a3 / ping 1 / force / b2b3", anyMove + " / " + anyMove + " / pong 1|" + anyMove + " / pong 1 / Illegal move: b2b3"},
		"illegal moves":     {"e2e5 / usermove e7e5 / usermove x / O-O", "Illegal move: e2e5 / Illegal move: e7e5 / Illegal move: x / Illegal move: O-O"},
		"ambiguous move":    {"force / d4 / a6 / Nf3 / a5 / Nd2", `Error \(ambiguous move\): Nd2`},
		"unknown command":   {"frobnicate now", `Error \(unknown command\): frobnicate now`},
		"ignored commands":  {"random / computer / name A. N. Other / ics - / rating 2600 0 / accepted ping / rejected nps / ? / . / exit", ""},
		"bad numbers":       {"sd x / st / time NaN / nps - / memory -1 / rating high / level 1 2 / level a 5 0", `(Error \([^/]*(/ |$)){8}`},
		"long line":         {strings.Repeat("x", 2*console.MaxLine), `Error \(.*too long.*\): the line was ignored`, "e2e4", anyMove},
		"help":              {"help", `(?s)# .*`},
		"undo":              {"force / undo", `Error \(command not legal now\): undo`, "e2e4 / undo / e2e4 / e7e5", ""},
		"remove":            {"e2e4", anyMove, "remove / e2e3", `move .[78]..`},
		"null move":         {"force / @@@@ / e7e5 / usermove @@@@ / e5e4", ""},
		"underpromotion":    {"force / setboard 8/5P1k/8/8/8/8/p7/4K3 w - - 0 1 / f7f8n / go", "move h7(h8|h6|g7|g8)"},
		"result":            {"result 1-0 {Black resigns} / e2e4", ""},
		"mates":             {mateInOne + " / go", `move a1a8 / 1-0 \{White mates\}`},
		"is mated":          {"force / f3 / e5 / g4 / playother / Qh4#", `0-1 \{Black mates\}`, "go", `0-1 \{Black mates\}`},
		"stalemate":         {"setboard 7k/8/6K1/8/8/8/5Q2/8 w - - 0 1 / f2f7", `1/2-1/2 \{Stalemate\}`},
		"bare kings":        {"setboard 7k/6Q1/8/8/8/8/8/K7 b - - 0 1 / go", `move h8g7 / 1/2-1/2 \{Insufficient material\}`},
		"two like bishops":  {"setboard 7k/8/8/8/8/8/8/KB1B4 w - - 0 1 / go", anyMove},
		"opponent repeats":  {"force / " + shuffle + " / playother / f6g8", `1/2-1/2 \{Draw by repetition\}`},
		"engine repeats":    {"force / " + shuffle + " / exclude all / include f6g8 / go", `offer draw / move f6g8 / 1/2-1/2 \{Draw by repetition\}`},
		"force claims none": {"force / " + shuffle + " / f6g8 / e2e4", ""},
		"server judges":     {"ics chess.example / force / " + shuffle + " / playother / f6g8", "offer draw / (offer draw / )?" + anyMove},
		"fifty moves":       {"setboard 8/8/8/4k3/8/8/8/R3K3 b - - 99 80 / go", `offer draw / ` + anyMove + ` / 1/2-1/2 \{Draw by fifty move rule\}`},
		"mate on move 50":   {"setboard 7k/8/6K1/8/8/8/8/R7 w - - 99 80 / go", `move a1a8 / 1-0 \{White mates\}`},
		"illegal position": {
			"force / setboard 7k/8/8/8/8/8/8/Q7 b - - 0 1", "tellusererror Illegal position: .*king.*",
			"h8g8 / go / hint / undo / exclude all", `Illegal move \(no position\): h8g8( / Error [^/]*){3}`, mateInOne + " / go", "move a1a8 .*",
		},
		"false rights":    {"force / setboard 4k3/8/8/8/8/8/4P3/4K3 w KQkq - 0 1", "telluser dropped .*", "go", anyMove},
		"shuffled rights": {"force / setboard 1k6/8/8/8/8/8/8/1K2R3 w E - 0 1", "telluser .*fischerandom", "O-O", "Illegal move: O-O"},
		"file letters":    {"force / setboard 4k3/8/8/8/8/8/8/4K2R w H - 0 1 / exclude all / include O-O / go", "move e1g1"},
		"other variant":   {"variant atomic", `tellusererror .* / Error \(unsupported variant\): variant atomic`, "new / sd 1 / e2e4", anyMove},
		"Chess960 castling": {
			"variant fischerandom / force / setboard 1k6/8/8/8/8/8/8/1K2R3 w E - 0 1 / usermove O-O / b8b7 / f1f7 / b7b6 / g1h1", "",
			"setboard 1k6/8/8/8/8/8/8/6KR w H - 0 1 / exclude all / include O-O / go", "move O-O",
			"force / setboard r3k3/8/8/8/8/8/8/3K4 b q - 0 1 / exclude all / include O-O-O / go", "move O-O-O",
		},
		"edit": {
			"force / a2a3 / edit / # / Ke1 / Rh1 / Qd4 / xd4 / c / Ke8 / Ra8 / Pa7 / . / e8c8 / e1g1", "",
			"edit / Zz9 / # / .", `Error \(unknown edit command\): Zz9 / tellusererror Illegal position.*`,
			"edit / new / force / e2e4", "",
		},
		"edit in Chess960": {"variant fischerandom / force / edit / # / Kc1 / Rb1 / Rg1 / c / Kh7 / . / O-O-O", ""},
		"colours of version 1": {
			"force / e4 / a6 / e5 / d5 / black / time 100 / otim 100 / white / exclude all / include e5d6 / go", "move e5d6",
			"new / sd 1 / black / go", `move .[78]..`,
		},
		"move now":        {"new / " + endless + " / go / go / ping 1 / ?", anyMove + " / pong 1"},
		"force aborts":    {"new / " + endless + " / go / ping 1 / force", "pong 1", "e2e4", ""},
		"new aborts":      {"new / " + endless + " / go / new", ""},
		"result aborts":   {"new / " + endless + " / go / result * {adjourned}", ""},
		"forced move":     {"new / " + endless + " / setboard 7k/8/8/8/8/8/7P/K5R1 b - - 0 1 / go", "move h8h7"},
		"no time left":    {"new / level 0 1 0 / time -30 / otim 0 / go", anyMove, "new / st 0 / go", anyMove},
		"level after st":  {"new / " + endless + " / level 0 0:45 0.5 / time 30 / otim 4500 / go", anyMove},
		"st after level":  {"new / level 1 100000 0 / st 0.02 / go", anyMove},
		"hint":            {mateInOne + " / hint", "Hint: a1a8", "force / a1a8 / hint", ""},
		"no book":         {"bk", " No book moves. / "},
		"draw when lost":  {lost + " / go", anyMove, "draw", "offer draw"},
		"draw with move":  {lost + " / draw / go", "offer draw / " + anyMove},
		"no draw if won":  {lost + " / a7a6", anyMove, "draw", ""},
		"no early draw":   {"draw / e2e4", anyMove},
		"opponent's flag": {lost + " / otim 100 / draw / go", anyMove},
		"bad options": {
			"option Resign=maybe / option ResignScore=1 / option MultiPV=0 / option Nothing / cores 0 / option BookFile=no such.bin", "(tellusererror [^/]*(/ |$)){6}",
			"egtpath nalimov x", `Error \(only syzygy.*`, "e2e4", anyMove,
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := connect(t)
			g.send("new / sd 3")
			for i := 0; i < len(steps); i += 2 {
				g.expect(steps[i], steps[i+1])
			}
		})
	}
}

func TestRecognizes(t *testing.T) {
	for line, want := range map[string]bool{"xboard": true, "protover 2": true, "new": true, "uci": false, "go depth 1": false, "help": false, "": false} {
		if Recognizes(line) != want {
			t.Errorf("%q: want %v", line, want)
		}
	}
}

func TestOptions(t *testing.T) {
	g := connect(t)
	log := filepath.Join(t.TempDir(), "my log.txt")
	g.expect("option multipv=2 / option Profile=RedQueen / option OwnBook=1 / option Clear Hash / memory 6 / cores 2 / option Debug Log File="+log, "")
	features := g.ask("protover 3")
	for _, want := range []string{
		"MultiPV -spin 2 1 256", "Profile -combo Fram /// *RedQueen /// Amundsen", "OwnBook -check 1", "Clear Hash -button", "BookFile -file ", "Resign -check 0",
	} {
		if !slices.Contains(features, `feature option="`+want+`"`) {
			t.Errorf("no %q in %q", want, features)
		}
	}
	hash, _ := g.engine.Option("Hash")
	threads, _ := g.engine.Option("Threads")
	logged, _ := os.ReadFile(log)
	if features[0] != "feature done=0" || last(features) != "feature done=1" || hash.Value != "2" || threads.Value != "2" || !strings.Contains(string(logged), "protover 3") {
		t.Errorf("hash %s, threads %s, features %q, log %q", hash.Value, threads.Value, features, logged)
	}
	g.expect("accepted debug / new / sd 2 / go", "# evaluation: .* / "+anyMove)
}

func TestBook(t *testing.T) {
	var data []byte
	for _, entry := range []uint64{0x031c_0003 << 32, 0x02db_0001 << 32} {
		data = binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(data, polyglot.Key(chess.Start())), entry)
	}
	path := filepath.Join(t.TempDir(), "my book.bin")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	g := connect(t)
	g.expect("option OwnBook=1 / option BookFile="+path+" / new / bk", " e4 +75.0% /  d4 +25.0% / ")
	g.expect(endless+" / go", "move (e2e4|d2d4)")
	if err := os.Truncate(path, 0); err != nil {
		t.Fatal(err)
	}
	g.expect("new / sd 1 / go", "telluser .*my book.bin.* / "+anyMove)
}

func TestTablebases(t *testing.T) {
	g := connect(t)
	g.expect("egtpath syzygy "+testenv.Shared(t, "data/syzygy/3-4"), "")
	lines := g.ask("new / post / sd 2 / setboard 8/8/8/4k3/8/8/8/1NB1K3 w - - 0 1 / go")
	var depth, score int
	if _, err := fmt.Sscan(lines[len(lines)-2], &depth, &score); err != nil || score < 19000 {
		t.Errorf("no tablebase win in %q", lines)
	}
	absent := "egtpath syzygy " + filepath.Join(t.TempDir(), "absent")
	g.expect(absent, "telluser.*absent.*")
	g.expect(absent+" / egtpath syzygy "+xboardSamplePath, "")
}

func TestThinkingOutput(t *testing.T) {
	g := connect(t)
	if lines := g.ask("new / post / sd 2 / " + mateInOne + " / go"); !strings.HasPrefix(lines[0], "1 100001 ") || !strings.HasSuffix(lines[0], "\tRa8#") {
		t.Errorf("%q", lines)
	}
	if lines := g.ask("new / nopost / sd 2 / go"); len(lines) != 1 {
		t.Errorf("%q", lines)
	}
	lines := g.ask("new / post / st 8 / nps 1000 / go")
	var depth, score, elapsed, nodes int
	if _, err := fmt.Sscan(lines[len(lines)-2], &depth, &score, &elapsed, &nodes); err != nil || nodes < 4000 || nodes > 8100 { // stopping takes a few
		t.Errorf("want up to about 8000 nodes: %q", lines)
	}
}

func TestResigning(t *testing.T) {
	for option, want := range map[string]string{"Resign=1": "resign", "Resign=0": anyMove} {
		g := connect(t)
		g.expect("option "+option+" / option ResignScore=200 / new / sd 3 / setboard k7/pp6/8/8/8/8/3QQ1PP/6RK b - - 0 1 / exclude all / include a7a6 / go", anyMove)
		g.expect("force / h2h3 / exclude all / include a6a5 / go", anyMove)
		g.expect("h3h4", want)
	}
}

func TestPondering(t *testing.T) {
	g := connect(t)
	g.send("new / hard / post / sd 4 / go")
	g.until("move")
	guess := pv(last(g.until("4 ")))[0]
	g.expect("hint", "Hint: .*")
	// The answer is ready, so a right guess needs no new search.
	if lines := g.ask(guess); !strings.HasPrefix(lines[0], "move") {
		t.Errorf("after the expected %s: %q", guess, lines)
	}
	g.expect("new / sd 4 / force / e2e4 / playother", "")
	g.until("4 ")
	g.expect("h7h5", anyMove)
	g.expect("easy", "")
	if lines := g.ask("hint"); len(lines) != 1 {
		t.Errorf("after easy: %q", lines)
	}

	// The clock that comes with the expected move counts, not the one that pondering began with.
	g.send("new / hard / level 1 100000 0 / playother")
	g.expect("time 5 / "+pv(last(g.until("2 ")))[0], anyMove)
}

func TestPonderingClaimsNothing(t *testing.T) {
	g := connect(t)
	g.expect("new / force / hard / setboard 8/8/8/4k3/8/8/8/R3K3 w - - 98 80 / st 0.1 / go", anyMove)
	time.Sleep(200 * time.Millisecond)
	g.expect("hint", "Hint: .*")
}

func TestAnalysis(t *testing.T) {
	g := connect(t)
	first := func(commands, want string) {
		t.Helper()
		g.ask("exclude all") // no search, so no stale lines
		g.send(commands)
		if line := last(g.until(`\d`)); !strings.Contains(line, want) {
			t.Errorf("%s: got %q, want %q", commands, line, want)
		}
	}
	g.send("new / force / analyze")
	g.until("3 ")
	g.expect(".", `stat01: \d+ [1-9]\d* \d+ \d+ 20( \w+)?`)
	first("include h2h4", "\th4")
	g.expect("hint", "Hint: h2h4")
	first(mateInOne, "\tRa8#")
	first("a1a8", "(checkmate)")
	first("undo", "\tRa8#")
	g.expect("exclude all / . / exclude e2e4", `stat01: 0 0 0 0 0 / Error \(not a legal move\): exclude e2e4`)
	first("edit / # / Kg6 / Rb1 / c / Kh8 / .", "\tRb8#")
	first("new", "1 ")
	g.expect("e2e4 / bk / exit", " No book moves. / ")
	if lines := g.ask("e7e5"); len(lines) > 0 {
		t.Errorf("after exit: %q", lines)
	}
}

func TestEndOfInput(t *testing.T) {
	for script, moves := range map[string]int{"sd 3 / e2e4 / a2a3": 2, "hard / sd 3 / go": 1, "analyze": 0, endless + " / go / quit": 0} {
		g := connect(t)
		g.send("new / " + script)
		_ = g.input.Close()
		<-g.ended
		for len(g.output) > 0 {
			if strings.HasPrefix(<-g.output, "move ") {
				moves--
			}
		}
		if moves != 0 {
			t.Errorf("%s: %d moves too few", script, moves)
		}
	}
}

func TestAnyOrderOfCommandsIsSurvived(t *testing.T) {
	words := strings.Split("new,force,go,playother,white,black,?,hard,easy,post,analyze,exit,undo,remove,hint,bk,draw,.,edit,#,c,Ke1,Ke8,"+
		"e2e4,e7e5,g1f3,g8f6,a1a8,@@@@,exclude all,include all,variant fischerandom,setboard x,result *,cores 2,cores 1,time 1,ics x,protover 2,"+mateInOne, ",")
	g := connect(t)
	random := rand.New(rand.NewPCG(1, 2))
	rounds := 40
	if testing.Short() {
		rounds = 5
	}
	for range rounds {
		g.send("new / st 0.005")
		for range 25 {
			g.send(words[random.IntN(len(words))])
		}
		for _, line := range g.ask("force / exit") {
			if strings.HasPrefix(line, "tellusererror") && !strings.Contains(line, "Illegal position") {
				t.Error(line)
			}
		}
		g.expect("new / sd 1 / easy / go", anyMove)
	}
}
