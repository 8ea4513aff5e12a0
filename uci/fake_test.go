package uci

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// The test binary doubles as an engine that follows a script: pairs of a command's first word and the
// answer. In an answer, a line that starts with "!" is an action.
const scriptVariable = "FRAM_FAKE_ENGINE"

func TestMain(m *testing.M) {
	if script, ok := os.LookupEnv(scriptVariable); ok {
		actAsEngine(strings.Split(script, "|"))
		os.Exit(0)
	}
	m.Run()
}

func actAsEngine(script []string) {
	answers := map[string]string{"uci": "uciok", "isready": "readyok", "quit": "!quit"}
	for i := 0; i+1 < len(script); i += 2 {
		answers[script[i]] = script[i+1]
	}
	input := bufio.NewReader(os.Stdin)
	for {
		line, err := input.ReadString('\n')
		if err != nil {
			return
		}
		command, _ := cutWord(line)
		for answer := range strings.SplitSeq(answers[command], "\n") {
			act(answer, input)
		}
	}
}

func act(answer string, input *bufio.Reader) {
	switch answer {
	case "!quit":
		os.Exit(0)
	case "!crash":
		fmt.Fprintln(os.Stderr, "out of memory")
		os.Exit(3)
	case "!hang":
		time.Sleep(time.Minute)
	case "!pause":
		time.Sleep(200 * time.Millisecond)
	case "!miss":
		_, _ = input.ReadString('\n')
	case "!flood":
		for {
			fmt.Println("info nodes 1")
		}
	case "!long":
		fmt.Print(strings.Repeat("x", 2*maxLine))
	case "!child":
		child := exec.Command("sleep", "60")
		child.Stdout = os.Stdout
		_ = child.Start()
		fmt.Println("id name", child.Process.Pid)
	default:
		fmt.Println(answer)
	}
}

func fakeConfig(script ...string) Config {
	// Under the race detector a program otherwise sleeps for a second as it exits.
	return Config{Env: []string{scriptVariable + "=" + strings.Join(script, "|"), "GORACE=atexit_sleep_ms=0"}}
}

// fake starts a scripted engine. sent closes it, and returns the commands that it got but for "isready".
func fake(t *testing.T, script ...string) (e *Engine, sent func() string) {
	t.Helper()
	var log strings.Builder
	config := fakeConfig(script...)
	config.Log = &log
	e, err := config.Start(t.Context(), os.Args[0])
	check(t, err)
	t.Cleanup(func() { _ = e.process.kill(ErrClosed) })
	return e, func() string {
		check(t, e.Close())
		var commands []string
		for line := range strings.Lines(log.String()) {
			if command, ok := strings.CutPrefix(line, "> "); ok && command != "isready\n" {
				commands = append(commands, strings.TrimSpace(command))
			}
		}
		return strings.Join(commands, "; ")
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
