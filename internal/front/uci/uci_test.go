package uci

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/front/console"
)

// gui is the other end of a session.
type gui struct {
	t     testing.TB
	in    io.WriteCloser
	lines chan string
}

func connect(t testing.TB) *gui {
	e, err := engine.New()
	if err != nil {
		t.Fatal(err)
	}
	engineIn, in := io.Pipe()
	out, engineOut := io.Pipe()
	g := &gui{t, in, make(chan string, 1<<16)}
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		c := console.New(engineIn, engineOut)
		Run(ctx, c, e, "Fram test", console.Input{Text: "debug off"})
		c.Close()
		_ = e.Close()
		_ = engineIn.Close()
		_ = engineOut.Close()
	}()
	go func() {
		for lines := bufio.NewScanner(out); lines.Scan(); {
			g.lines <- lines.Text()
		}
		close(g.lines)
	}()
	t.Cleanup(func() {
		cancel()
		g.rest()
	})
	return g
}

// send takes lines separated by " / ".
func (g *gui) send(lines string) {
	_, _ = io.WriteString(g.in, strings.ReplaceAll(lines, " / ", "\n")+"\n")
}

// expect reads up to a line that matches, and fails on a bestmove before it.
func (g *gui) expect(pattern string) string {
	g.t.Helper()
	want, timeout := regexp.MustCompile(pattern), time.After(60*time.Second)
	for {
		select {
		case line, open := <-g.lines:
			if want.MatchString(line) {
				return line
			}
			if !open || strings.HasPrefix(line, "bestmove") {
				g.t.Fatalf("got %q before %q", line, pattern)
			}
		case <-timeout:
			g.t.Fatalf("no line matched %q", pattern)
		}
	}
}

// rest ends the input and returns all that follows.
func (g *gui) rest() (text string) {
	_ = g.in.Close()
	for line := range g.lines {
		text += line + "\n"
	}
	return text
}

// In a script, a step that starts with "<" is a line to expect, and "wait" gives the engine the chance
// to speak out of turn.
func TestScripts(t *testing.T) {
	const mateIn1, wait = "position fen 7k/8/6K1/8/8/8/8/R7 w - - 0 1", "wait / isready / <readyok"
	const anyMove = `<^bestmove [a-h][1-8]`
	for name, steps := range map[string][]string{
		"handshake":           {"uci / <^id name Fram / <option name Hash type spin default 16 min 1 / <option name Clear Hash type button$ / <EvalFile type string default <empty>$ / <^uciok"},
		"mate while ponder":   {mateIn1, "go ponder wtime 1000 btime 1000", wait, "ponderhit / <^bestmove a1a8$"},
		"mate while infinite": {mateIn1, "go infinite", wait, "stop / <score mate 1 / <^bestmove a1a8$"},
		"ponder a lost game":  {"position startpos moves f2f3 e7e5 g2g4 d8h4 / go ponder wtime 1000 btime 1000", "<score mate 0", wait, "stop / <^bestmove 0000"},
		"option in a search":  {"go infinite / setoption name MultiPV value 2 / isready / <readyok / stop", anyMove, "go depth 2 / <multipv 2", anyMove},
		"ponderhit":           {"position startpos moves e2e4 e7e5 / go ponder wtime 500 btime 60000 winc 1000 binc 1000", wait, "ponderhit", anyMove},
		"zero limits":         {"go movetime 0", anyMove, "go wtime 0 btime 0", anyMove, "go wtime -30 btime 900 movestogo -1", anyMove, "go depth 0", anyMove, "go nodes 0", anyMove},
		"unreadable limits":   {"go depth x / <needs a number", anyMove, "go movetime / <needs a number", anyMove, "go fast depth 1 / <ignoring", anyMove},
		"searchmoves":         {"go depth 3 searchmoves e2e5 / <dropping illegal move e2e5", anyMove, "go searchmoves e2e5 h2h3 depth 3 / <^bestmove h2h3"},
		"false castling":      {"position fen 4k3/8/8/8/8/8/4P3/4K3 w KQkq - 0 1 / <dropped.*castling / go perft 1 / <Nodes searched: 6 / go depth 5", anyMove},
		"stale castling":      {"position fen 4rkr1/4p1p1/8/8/8/8/8/6KR w K - 0 1 / <dropped.*UCI_Chess960 / d / <^Fen: .* w - - 0 1"},
		"words in a position": {"position startpos foo moves e2e4 / <ignoring \"foo\" / d / <^Fen: .*4P3.* b ", "position x fen 7k/8/8/8/8/8/8/KR6 w - - 3 9 y moves b1b2 / d / <^Fen: .* b - - 4 9"},
		"words in an option":  {"setoption now name MultiPV value 2 / go depth 1 / <multipv 2", anyMove},
		"no king":             {"position fen 7k/8/8/8/8/8/8/Q7 b - - 0 1 / <white has 0 kings / isready / <readyok / go depth 1 / <^bestmove 0000"},
		"illegal move":        {"position startpos moves e2e4 e2e4 / <ply 2: illegal move e2e4: there is no piece / go ponder", wait, "stop / <^bestmove 0000"},
		"underpromotion":      {"position fen 8/5P1k/8/8/8/8/p7/4K3 w - - 0 1 moves f7f8n / go depth 3 / <^bestmove h7(h8|h6|g7|g8)"},
		"unknown words":       {"xyzzy / <unknown command \"xyzzy\" / joho \t isready / <readyok / stop / ponderhit"},
		"pasted FEN":          {"\ufeffposition  fen  \"7k/8/6K1/8/8/8/8/R7  w - -\"\r / go mate 1 / <^bestmove a1a8"},
		"queued searches":     {"go depth 5", mateIn1, "go depth 3", anyMove, "<^bestmove a1a8"},
		"go during infinite":  {"go infinite / go depth 1", anyMove, anyMove},
		"stop reaches all":    {"go depth 200 / go depth 200 / stop", anyMove, anyMove},
		"early ponderhit":     {"go depth 8 / go ponder wtime 10 btime 10 / ponderhit", anyMove, anyMove},
		"Chess960":            {"setoption name uci_chess960 value true / position fen 4k3/8/8/8/8/8/8/4K2R w K - / go depth 1 searchmoves e1h1 / <^bestmove e1h1"},
		"file letters":        {"position fen 4k3/8/8/8/8/8/8/4K2R w H - / go depth 1 searchmoves e1g1 / <^bestmove e1g1"},
		"bad option":          {"setoption name Hash value 33554432 / <does not fit / setoption Hash / <want name / setoption name Hush value 1 / <unknown option"},
		"WDL":                 {"setoption name UCI_ShowWDL value true", mateIn1, "go depth 2 / <score mate 1 wdl 1000 0 0", anyMove},
		"long line":           {"position startpos moves" + strings.Repeat(" g1f3 g8f6 f3g1 f6g8", 60_000), "<too long / go depth 1 / <^bestmove 0000"},
		"long game":           {"position startpos moves" + strings.Repeat(" g1f3 g8f6 f3g1 f6g8", 5000), "go depth 5", anyMove},
		"customary commands":  {"d / <^Fen: rnbqkbnr / eval / <^NNUE evaluation / bench 1 / <^\\d+ nodes \\d+ nps$ / go perft 3 / <searched: 8902"},
	} {
		t.Run(name, func(t *testing.T) {
			g := connect(t)
			for step := range strings.SplitSeq(strings.Join(steps, " / "), " / ") {
				if pattern, ok := strings.CutPrefix(step, "<"); ok {
					g.expect(pattern)
				} else if step == "wait" {
					time.Sleep(200 * time.Millisecond)
				} else {
					g.send(step)
				}
			}
			if rest := g.rest(); strings.Contains(rest, "bestmove") {
				t.Errorf("a spare bestmove in %q", rest)
			}
		})
	}
}

func TestEndOfInput(t *testing.T) {
	for script, want := range map[string]string{"go depth 10": "info depth 10 ", "go infinite": "", "position fen 8/8/8/8/8/k7/8/K7 w - - / go mate 1": "no mate in 1", "go": "", "go ponder depth 3": ""} {
		g := connect(t)
		g.send("position startpos / " + script)
		if out := g.rest(); !strings.Contains(out, want) || strings.Count(out, "bestmove") != 1 {
			t.Errorf("%s: %q", script, out)
		}
	}
}

func TestDebugLog(t *testing.T) {
	path := filepath.Join(t.TempDir(), "two  spaces.log")
	g := connect(t)
	g.send("setoption name Debug Log File value " + path + " / isready")
	g.expect("readyok")
	g.send("d / setoption name Debug Log File value " + filepath.Join(path, "below"))
	g.expect("bad value for Debug Log File")
	g.rest()
	if log, _ := os.ReadFile(path); !strings.Contains(string(log), ">> d\n") || !strings.Contains(string(log), "<< readyok") {
		t.Errorf("the log holds %q", log)
	}
}

// $FRAM_STRESS_ROUNDS sets the number of rounds for each thread count.
func TestRandomCommandsWithThreads(t *testing.T) {
	rounds := 60
	_, _ = fmt.Sscan(os.Getenv("FRAM_STRESS_ROUNDS"), &rounds)
	before := runtime.NumGoroutine()
	for _, threads := range []int{2, 8, 64} {
		g := connect(t)
		rng := rand.New(rand.NewPCG(uint64(threads), 7))
		p := chess.Start()
		pick := func(choices ...string) string { return choices[rng.IntN(len(choices))] }
		g.send(fmt.Sprint("setoption name Hash value 1 / setoption name Threads value ", threads))
		for range rounds {
			g.send(fmt.Sprintf("position fen %v / go %s", p, pick("infinite", "ponder wtime 50 btime 50", "movetime 2", "depth 6", "nodes 3000", "wtime 40 btime 40")))
			for range rng.IntN(4) {
				time.Sleep(time.Duration(rng.IntN(2000)) * time.Microsecond)
				g.send(pick("ponderhit", "stop", "isready", "setoption name Parallel value "+pick("LazySMP", "YBWC"),
					"setoption name MultiPV value "+pick("1", "3"), "setoption name Hash value "+pick("1", "2")))
			}
			g.send("stop")
			m, err := p.ParseUCI(strings.Fields(g.expect("^bestmove"))[1])
			if err != nil {
				t.Fatalf("%d threads, %v: %v", threads, p, err)
			}
			p.Make(m)
			if p.Outcome().Over() {
				p = chess.Start()
			}
		}
		if rest := g.rest(); strings.Contains(rest, "bestmove") {
			t.Errorf("a spare bestmove in %q", rest)
		}
	}
	for deadline := time.Now().Add(20 * time.Second); runtime.NumGoroutine() > before; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines, from %d", runtime.NumGoroutine(), before)
		}
	}
}

func FuzzCommands(f *testing.F) {
	f.Add("startpos moves e2e4 0000", "wtime 1e9 btime NaN searchmoves e2e4 depth")
	f.Add("fen 8/8/8/8/8/8/8/K1k5 w - - moves", "mate -1 ponder perft")
	e, err := engine.New()
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, position, limits string) {
		s := &session{console: console.New(strings.NewReader(""), io.Discard), engine: e}
		s.position(position)
		if s.game != nil && s.game.Position().Validate() != nil {
			t.Errorf("accepted %v", s.game.Position())
		}
		if l, _ := s.parseGo(strings.Fields(limits)).limits(chess.White); l.Depth < 0 || l.MoveTime < 0 || l.Clock != nil && l.Clock.Remaining < 0 {
			t.Errorf("limits %+v", l)
		}
	})
}
