package release

import (
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"strings"
	"testing"
	"time"
)

const analyze = "fram analyze - --threads 1 --hash 1 --json"

func TestReviewJSON(t *testing.T) {
	eachRelease(t, func(f folder) {
		games := f.feed(f.read("inputs/games.pgn"), analyze+" --nodes 5000 --player Ada").stdout
		f.mustKeepShape("games", f.read("review/player.json"), games)
		f.mustKeep("games", `{"version": 1, "complete": true, "games": [
			{"game": 1, "result": "1-0", "white": {"name": "Ada"}, "black": {"name": "Zoë", "blunders": 1}},
			{"game": 2, "moves": [{"ply": 1, "number": 1, "color": "white", "uci": "e2e4", "san": "e4"},
				{}, {}, {"san": "Qh4", "judgement": "blunder"}, {}]}]}`, games)

		positions := f.feed(f.read("inputs/positions.epd"), analyze+" --nodes 5000").stdout
		f.mustKeepShape("positions", f.read("review/positions.epd.json"), positions)
		f.mustKeep("positions", `{"version": 1, "positions": [
			{"id": "back rank", "lines": [{"eval": {"mate": 1}, "uci": ["a1a8"], "san": ["Ra8#"]}]}, {}]}`, positions)

		f.mustKeepShape("eval", f.read("review/eval.json"), f.run("fram eval startpos --json").stdout)
	}, "review")
}

// A journal's keys cover the program's version and settings, so that no review mixes two engines.
// A later version opens the journal and searches anew.
func TestReviewJournalOpens(t *testing.T) {
	eachRelease(t, func(f folder) {
		out := f.feed(f.read("inputs/games.pgn"), analyze+" --nodes 20000 --journal review/games.pgn.journal")
		f.mustSay(out.stderr, "holds 2 finished")
		f.mustKeep("games", `{"complete": true, "games": [{"game": 1}, {"game": 2}]}`, out.stdout)
	}, "review")
}

// Under today's keys the stored searches must be used. A search of 50 nodes could not find them again.
func TestReviewJournalResumes(t *testing.T) {
	eachRelease(t, func(f folder) {
		const line = analyze + " --nodes 50 --journal run.journal"
		resume := func(input, first string) string {
			text := f.read("inputs/" + input)
			f.killWithJournal(text, line)
			f.write("run.journal", rekey(f.read("review/"+input+".journal"), f.read("run.journal"), first))
			return f.feed(text, line).stdout
		}
		f.mustKeep("positions", f.read("review/positions.epd.json"), resume("positions.epd", "back rank"))

		want := f.parse(f.read("review/games.pgn.json"))
		got := f.parse(resume("games.pgn", `"h5f7"`))
		for _, loss := range losses("games", searchesIn(want), got) {
			f.Error(loss)
		}
	}, "review")
}

// searchesIn keeps, of a review's JSON, what the searches found and no judgement of it.
func searchesIn(review any) any {
	var games []any
	for _, game := range review.(map[string]any)["games"].([]any) {
		var moves []any
		for _, element := range game.(map[string]any)["moves"].([]any) {
			move := element.(map[string]any)
			score := map[string]any{"cp": move["before"].(map[string]any)["cp"]}
			moves = append(moves, map[string]any{"before": score, "best": move["best"]})
		}
		games = append(games, map[string]any{"moves": moves})
	}
	return map[string]any{"games": games}
}

// killWithJournal keeps a run's input open, and kills it once run.journal has its header and two entries.
func (f folder) killWithJournal(input, line string) {
	cmd := f.command(line)
	stdin, err := cmd.StdinPipe()
	check(f.T, err)
	check(f.T, cmd.Start())
	defer func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}()
	_, err = io.WriteString(stdin, input+"\n\n\n")
	check(f.T, err)
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		journal, _ := os.ReadFile(f.path("run.journal"))
		if strings.Count(string(journal), "\n") >= 3 {
			return
		}
	}
	f.Fatal("the journal did not fill")
}

// rekey gives the two entries of the old journal the keys of the fresh one. Entries come in any order,
// so first is text that only the first game or position has.
func rekey(old, fresh, first string) string {
	keys := map[bool]string{}
	for _, line := range strings.Split(fresh, "\n")[1:3] {
		keys[strings.Contains(line, first)] = strings.Fields(line)[1]
	}
	header, entries, _ := strings.Cut(old, "\n")
	journal := header + "\n"
	for line := range strings.Lines(entries) {
		entry := keys[strings.Contains(line, first)] + " " + strings.SplitN(line, " ", 3)[2]
		journal += fmt.Sprintf("%08x %s", crc32.ChecksumIEEE([]byte(entry)), entry)
	}
	return journal
}
