package release

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/sys/testenv"
	"github.com/framchess/fram/pgn"
)

// The settings with which record.sh played and trained.
const (
	play   = " --network network/network.nnue --nodes 300 --threads 1 --device cpu"
	recipe = " games/version2.games.gz --from network/network.nnue --batch 64 --rate 0.002 --final-rate 0.001" +
		" --decay 0.02 --result-weight 0.4 --look-ahead 3 --validation 0.25 --pool 64 --seed 7" +
		" --save-every 512 --threads 1 --device cpu"
	relations = " --relations attacks,pawn-pairs --relation-decay 0.1 --dropout 0.1 --average 0.75 --phase-tilt 0.2" +
		" --teacher network/network.nnue --teacher-weight 0.3"
)

// mustScore compares a network's raw scores, which no command shows, with lines of FEN;SCORE.
func (f folder) mustScore(networkFile, scoresFile string, tolerance int) {
	f.Helper()
	network, err := nnue.Load(f.path(networkFile))
	check(f.T, err)
	for line := range strings.Lines(f.read(scoresFile)) {
		fen, score, _ := strings.Cut(strings.TrimSpace(line), ";")
		p, err := chess.ParseFEN(fen)
		check(f.T, err)
		want, err := strconv.Atoi(score)
		check(f.T, err)
		if got := network.Evaluate(&p); got < want-tolerance || got > want+tolerance {
			f.Errorf("%s scores %s at %d, want %d", networkFile, fen, got, want)
		}
	}
}

// games returns each game's start, moves, scores and result as one line.
func (f folder) games(text string) []string {
	f.Helper()
	var all []string
	for game, err := range pgn.NewReader(strings.NewReader(text)).All() {
		check(f.T, err)
		line := fmt.Sprint(game.Start.FEN(), " ", game.Result)
		for _, move := range game.Moves {
			line += fmt.Sprint(" ", move.Move, move.Comments)
		}
		all = append(all, line)
	}
	if len(all) == 0 {
		f.Fatal("no games")
	}
	return all
}

func (f folder) storedGames(path string) []string {
	f.Helper()
	return f.games(f.run("fram-train inspect --pgn -", path).stdout)
}

func (f folder) mustHoldOnce(games, want []string) {
	f.Helper()
	for _, game := range want {
		switch i := slices.Index(games, game); {
		case i < 0:
			f.Errorf("lost the game %.150s", game)
		case slices.Contains(games[i+1:], game):
			f.Errorf("repeated the game %.150s", game)
		}
	}
}

func TestNetwork(t *testing.T) {
	eachRelease(t, func(f folder) {
		f.mustScore("network/network.nnue", "network/scores.txt", 0)
		out := f.run("fram analyze --depth 3 --option EvalFile=network/network.nnue", "4k3/8/8/3q4/4P3/8/PP6/4K3 w - - 0 1")
		f.mustSay(out.stdout, "exd5")
	}, "network")
}

func TestNetworkWithRelations(t *testing.T) {
	sinceSecond(t, func(f folder) {
		f.mustScore("relations/network.nnue", "relations/scores.txt", 0)
	}, "relations")
}

func TestGames(t *testing.T) {
	eachRelease(t, func(f folder) {
		for _, file := range f.glob("games/*.games.gz") {
			stem := strings.TrimSuffix(file, ".games.gz")
			if !slices.Equal(f.storedGames(file), f.games(f.read(stem+".pgn"))) {
				f.Errorf("%s does not hold the games of %s.pgn", file, stem)
			}
			f.mustKeep(file, f.read(stem+".json"), f.run("fram-train inspect --json", file).stdout)
		}
	}, "games")
}

func TestPublishedGames(t *testing.T) {
	if testing.Short() {
		t.Skip("replays 90 million positions")
	}
	f := scratch(t)
	out := f.run("fram-train inspect --json", testenv.Shared(t, "data/selfplay"))
	f.mustKeep("selfplay", `{"files": 13, "games": 713176, "scored": 90485424}`, out.stdout)
}

func TestCheckpointResumes(t *testing.T) {
	eachRelease(t, func(f folder) {
		f.mustResume("checkpoint", 2048, recipe)
	}, "checkpoint", "games", "network")
}

func TestCheckpointWithRelationsResumes(t *testing.T) {
	sinceSecond(t, func(f folder) {
		f.mustResume("relations", 4096, recipe+relations)
	}, "relations", "games", "network")
}

// mustResume trains on from the checkpoint in dir, and must end where the release itself did.
func (f folder) mustResume(dir string, done int, settings string) {
	f.Helper()
	out := f.run(fmt.Sprintf("fram-train net --samples %d -o %s/run.nnue%s", done+512, dir, settings))
	f.mustSay(out.stderr, fmt.Sprintf("after %d samples", done))

	// Other kernels round differently. Lost moments, or a lost place in the games, do far more.
	for _, name := range []string{"training", "validation"} {
		want := f.figure(f.read(dir+"/resumed.txt"), name)
		if got := f.figure(out.stdout, name); math.Abs(got-want) > want/200 {
			f.Errorf("the %s loss is %v, want %v", name, got, want)
		}
	}
	f.mustScore(dir+"/run.nnue", dir+"/resumed-scores.txt", 4)
}

func (f folder) figure(report, name string) float64 {
	f.Helper()
	match := regexp.MustCompile(`(?m)^` + name + ` +([0-9.]+)`).FindStringSubmatch(report)
	if match == nil {
		f.Fatalf("no %s in:\n%s", name, report)
	}
	value, err := strconv.ParseFloat(match[1], 64)
	check(f.T, err)
	return value
}

func TestKilledSelfplayResumes(t *testing.T) {
	eachRelease(t, func(f folder) {
		f.glob("selfplay/run/.*.journal")
		stored := f.games(f.read("selfplay/games.pgn"))
		total := len(stored) + 2
		f.run("fram-train selfplay -o selfplay/run"+play, "--games", strconv.Itoa(total))

		games := f.storedGames("selfplay/run")
		f.mustHoldOnce(games, stored)
		if len(games) != total {
			f.Errorf("%d games, want the %d stored and 2 more", len(games), len(stored))
		}
	}, "selfplay", "network")
}

func TestUnfinishedGameGoesOn(t *testing.T) {
	sinceSecond(t, func(f folder) {
		before := f.storedGames("unfinished/run")
		f.run("fram-train selfplay -o unfinished/run"+play, "--games", strconv.Itoa(len(before)+1))

		games := f.storedGames("unfinished/run")
		f.mustHoldOnce(games, before)
		// An unfinished game is stored as drawn.
		_, begun, _ := strings.Cut(f.games(f.read("unfinished/begun.pgn"))[0], " 1/2-1/2 ")
		if begun == "" || !strings.Contains(games[len(games)-1], begun) {
			f.Errorf("the last game does not begin with %q", begun)
		}
	}, "unfinished", "network")
}

func TestLoopKnowsItsPiece(t *testing.T) {
	sinceSecond(t, func(f folder) {
		out := f.run("fram-train loop --time 1h --generations 1 --games 2 --batch 16 --match-games 0 --pieces 2 -o loop/run" + play)
		f.mustSay(out.stdout, "piece 2 of 2 is done")
	}, "loop", "network")
}

func TestLoopResumes(t *testing.T) {
	eachRelease(t, func(f folder) {
		before := map[string]string{}
		for _, name := range append(f.glob("loop/run/generation-*"), "loop/run/loop.log") {
			before[name] = f.read(name)
		}
		out := f.run("fram-train loop --time 1h --generations 1 --games 2 --batch 16 --rate 1e-9 --match-games 0 -o loop/run" + play)
		f.mustSay(out.stdout, "generation 2")

		for name, content := range before {
			if !strings.HasPrefix(f.read(name), content) {
				f.Errorf("%s was overwritten", name)
			}
		}
		if f.read("loop/run/latest.nnue") != f.read("loop/run/generation-0002.nnue") {
			f.Error("latest.nnue is not generation 2")
		}
		// At so low a rate, generation 2 is still the one that it started from.
		f.mustScore("loop/run/latest.nnue", "loop/scores.txt", 0)
		f.mustHoldOnce(f.storedGames("loop/run/games"), f.games(f.read("loop/games.pgn")))
	}, "loop", "network")
}
