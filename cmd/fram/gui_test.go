package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/framchess/fram/internal/sys/testenv"
)

var (
	xboardGames = flag.Int("xboard.games", 1, "how many games XBoard plays against Fairy-Max")
	xboardClock = flag.String("xboard.clock", "", "XBoard's clock, as `MIN:SEC+INC`; by default depth is limited instead")
)

func TestGUIs(t *testing.T) {
	if testing.Short() {
		t.Skip("starts other programs")
	}
	fram := testenv.Build(t, "cmd/fram")

	t.Run("XBoardAgainstFairyMax", func(t *testing.T) {
		// Fairy-Max 5.0b often crashes on the command "computer", so it is not sent.
		log := runXBoard(t, *xboardGames, "-fcp", fram, "-scp", testenv.Program(t, "fairymax"), "-secondComputerString", "", "-ponderNextMove", "true")
		if !strings.Contains(log, ">first : hard") {
			t.Error("pondering was not turned on")
		}
	})
	t.Run("XBoardChess960", func(t *testing.T) {
		log := runXBoard(t, 1, "-fcp", fram, "-scp", fram, "-variant", "fischerandom", "-defaultFrcPosition", "3", "-ponderNextMove", "false")
		t.Logf("%d castling moves", strings.Count(log, ": move O-O"))
		if !strings.Contains(log, "variant fischerandom") {
			t.Error("the game was not Chess960")
		}
	})
	t.Run("XBoardVersion1", func(t *testing.T) {
		runXBoard(t, 1, "-fcp", fram, "-scp", fram, "-firstProtocolVersion", "1", "-secondProtocolVersion", "1", "-ponderNextMove", "true",
			"-loadPositionFile", positionFile(t, "r3k3/8/8/8/8/8/6PP/R3K2R b KQq - 0 1"))
	})
	for _, protocol := range []string{"uci", "xboard"} {
		t.Run("PythonChess/"+protocol, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
			defer cancel()
			if out, err := exec.CommandContext(ctx, testenv.Python(t), "testdata/play.py", protocol, fram).CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
}

func positionFile(t *testing.T, fen string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "start.fen")
	if err := os.WriteFile(path, []byte(fen+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// startDisplay starts an X server on a free display, which it returns.
func startDisplay(t *testing.T) string {
	t.Helper()
	server := exec.CommandContext(t.Context(), testenv.Program(t, "Xvfb"), "-displayfd", "1", "-nolisten", "tcp")
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) }
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	var number int
	if _, err := fmt.Fscan(out, &number); err != nil {
		t.Fatalf("Xvfb gave no display: %v", err)
	}
	return fmt.Sprint(":", number)
}

// runXBoard plays a match, checks that every game came to a proper end, and returns XBoard's log.
func runXBoard(t *testing.T, games int, args ...string) string {
	t.Helper()
	clock, dir := *xboardClock, t.TempDir()
	if clock == "" {
		clock = "30:00+0"
		args = append(args, "-depth", "3") // no load on the machine can lose this on time
	}
	base, increment, _ := strings.Cut(clock, "+")
	args = append(args, "-matchGames", fmt.Sprint(games), "-timeControl", base, "-timeIncrement", "0"+increment,
		"-saveGameFile", "games.pgn", "-debug", "-nameOfDebugFile", "debug.log", "-saveSettingsOnExit", "false",
		"-autoCallFlag", "true", "-testLegality", "true", "-testClaims", "true", "-checkMates", "true", "-materialDraws", "true",
		"-defaultHashSize", "16", "-matchPause", "100", "-popupExitMessage", "false", "-noGUI", "-xanimate", "-soundMove", "")
	ctx, cancel := context.WithTimeout(t.Context(), time.Duration(games)*3*time.Minute)
	defer cancel()
	xboard := exec.CommandContext(ctx, testenv.Program(t, "xboard"), args...)
	xboard.Dir = dir
	xboard.Env = append(os.Environ(), "DISPLAY="+startDisplay(t), "HOME="+dir)
	xboard.WaitDelay = time.Second
	out, err := xboard.CombinedOutput()
	pgn, _ := os.ReadFile(filepath.Join(dir, "games.pgn"))
	debug, _ := os.ReadFile(filepath.Join(dir, "debug.log"))
	log := string(debug)

	endings := regexp.MustCompile(`\{([^{}]*)\}\s+(1-0|0-1|1/2-1/2|\*)\s`).FindAllStringSubmatch(string(pgn), -1)
	if err != nil || len(endings) != games {
		t.Fatalf("%d of %d games, %v\n%s\n%s", len(endings), games, err, out, log[max(len(log)-3000, 0):])
	}
	proper := regexp.MustCompile(`(?i)mate|resign|repetition|move rule|material|agree`)
	for _, ending := range endings {
		t.Log(ending[2], ending[1])
		if !proper.MatchString(ending[1]) || strings.Contains(ending[1], "False") || strings.Contains(ending[1], "time") {
			t.Errorf("a game ended with %s", ending[0])
		}
	}
	if complaint := regexp.MustCompile(`<first : (Error|Illegal|tellusererror).*`).FindString(log); complaint != "" {
		t.Error(complaint)
	}
	t.Log(regexp.MustCompile(`Match .*`).FindString(string(out)))
	return log
}
