package engine

import (
	"flag"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/sys/testenv"
	"github.com/framchess/fram/uci"
)

var (
	ladderGames = flag.Int("ladder", 0, "play this many `games` between each level and the one below")
	ladderBook  = flag.String("book", "", "the ladder's openings, one FEN to a line; else the starting position")
)

// About 0.05 s of search. Only full strength uses it all.
const ladderNodes = 40_000

// A player gives its move and its score.
type player func(*chess.Game) (chess.Move, Score)

func levelPlayer(t *testing.T, options ...string) player {
	e := open(t, options...)
	return func(game *chess.Game) (chess.Move, Score) {
		if game.Len() < 2 {
			e.NewGame()
		}
		result, err := e.Search(t.Context(), game, Limits{Nodes: ladderNodes})
		if err != nil {
			t.Fatal(err)
		}
		return result.Move, result.Score
	}
}

// playOut returns White's points. With resigning, a game ends once both sides agree that it is decided.
func playOut(t *testing.T, fen string, players [2]player, resigning bool) float64 {
	const hopeless, level = 400, 10
	game := chess.NewGameFrom(chess.MustParseFEN(fen))
	var decided, dead int // plies in a row
	for !game.OutcomeWithClaims().Over() {
		turn := game.Position().Turn()
		move, score := players[turn](game)
		if err := game.Play(move); err != nil {
			t.Fatal(err)
		}
		size := max(score.Centipawns, -score.Centipawns)
		decided = streak(decided, size >= hopeless)
		dead = streak(dead, size <= level)
		switch {
		case resigning && decided >= 4 && score.Centipawns < 0:
			return float64(turn)
		case resigning && dead >= 12 && game.Len() > 50:
			return 0.5
		}
	}
	return map[chess.Result]float64{chess.WhiteWins: 1, chess.Draw: 0.5}[game.OutcomeWithClaims().Result]
}

func streak(length int, continues bool) int {
	if continues {
		return length + 1
	}
	return 0
}

// playMatch logs and returns the first player's share of the points, from paired openings.
func playMatch(t *testing.T, first, second player, resigning bool) float64 {
	openings := []string{chess.StartFEN}
	if *ladderBook != "" {
		text, err := os.ReadFile(*ladderBook)
		if err != nil {
			t.Fatal(err)
		}
		openings = strings.Split(strings.TrimSpace(string(text)), "\n")
	}
	pairs := max(*ladderGames/2, 1)
	var sum, squares float64
	for i := range pairs {
		fen := openings[i*len(openings)/pairs]
		asWhite := playOut(t, fen, [2]player{first, second}, resigning)
		asBlack := 1 - playOut(t, fen, [2]player{second, first}, resigning)
		points := (asWhite + asBlack) / 2
		sum += points
		squares += points * points
	}
	share := sum / float64(pairs)
	margin := 1.96 * math.Sqrt((squares/float64(pairs)-share*share)/float64(pairs))
	t.Logf("%.0f%% ± %.0f in %d games, %+.0f Elo", 100*share, 100*margin, 2*pairs, 400*math.Log10(share/(1-share)))
	return share
}

func TestLadderSteps(t *testing.T) {
	if *ladderGames == 0 {
		t.Skip("give -ladder GAMES")
	}
	for level := 1; level <= fullSkill; level++ {
		t.Run(fmt.Sprintf("%02d", level), func(t *testing.T) {
			upper := levelPlayer(t, "Hash", "4", "Skill Level", fmt.Sprint(level))
			lower := levelPlayer(t, "Hash", "4", "Skill Level", fmt.Sprint(level-1))
			// A hasty level can spoil any lead.
			share := playMatch(t, upper, lower, levels[level-1].haste == 0)
			if share < 0.55 || share > 0.80 {
				t.Error("the step should score 55 to 80%")
			}
		})
	}
}

func stockfish(t *testing.T, limits uci.Limits, options ...string) player {
	e, err := uci.Config{Patience: time.Minute}.Start(t.Context(), testenv.Program(t, "stockfish"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = e.Close() })
	for i := 0; i < len(options); i += 2 {
		if err := e.SetOption(t.Context(), options[i], options[i+1]); err != nil {
			t.Fatal(err)
		}
	}
	return func(game *chess.Game) (chess.Move, Score) {
		result, err := e.Play(t.Context(), game, limits)
		if err != nil {
			t.Fatal(err)
		}
		return result.Move, Score{}
	}
}

// Each rating meets the same one of Stockfish 15.1. That picks its move at a low depth, but draws on what
// its earlier searches left in the hash table, so it must be given the nodes to go deeper.
func TestLadderRatings(t *testing.T) {
	if *ladderGames == 0 {
		t.Skip("give -ladder GAMES")
	}
	for _, elo := range []string{"1350", "1750", "2150"} {
		t.Run(elo, func(t *testing.T) {
			options := []string{"UCI_LimitStrength", "true", "UCI_Elo", elo}
			share := playMatch(t, levelPlayer(t, options...), stockfish(t, uci.Limits{Nodes: 30_000}, options...), false)
			if share < 0.3 || share > 0.7 {
				t.Error("the ratings are over 150 apart")
			}
		})
	}
}

func TestLadderMates(t *testing.T) {
	if *ladderGames == 0 {
		t.Skip("give -ladder GAMES")
	}
	attacker := levelPlayer(t, "UCI_LimitStrength", "true", "UCI_Elo", "1500")
	defender := stockfish(t, uci.Limits{Nodes: 100_000}) // about 0.05 s with three men
	boards := []string{"8/8/8/4k3/8/8/8/1X2K3", "8/8/3k4/8/8/8/8/K6X", "K7/8/8/8/3k4/8/8/7X", "8/X7/8/8/5k2/8/8/K7", "7K/8/8/8/8/2k5/8/6X1"}
	mates := 0.0
	for i := range *ladderGames {
		piece := []string{"R", "Q"}[i%2]
		fen := strings.Replace(boards[i%len(boards)], "X", piece, 1) + " w - - 0 1"
		mates += math.Floor(playOut(t, fen, [2]player{attacker, defender}, false))
	}
	t.Logf("%.0f mates in %d tries", mates, *ladderGames)
	if mates < 0.9*float64(*ladderGames) {
		t.Error("nine in ten should be mated")
	}
}
