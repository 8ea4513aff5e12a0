package release

import (
	"strings"
	"testing"
)

func TestReportsKeepTheirFields(t *testing.T) {
	sinceSecond(t, func(f folder) {
		openings := f.run("fram openings inputs/games.pgn --nodes 5000 --threads 1 --hash 1 --json --player Ada --min-games 1")
		f.mustKeepShape("openings", f.read("reports/openings.json"), openings.stdout)
		f.mustKeep("book", f.read("reports/book.json"), f.run("fram book show reports/book.bin --json").stdout)

		array := func(lines string) string { return "[" + strings.ReplaceAll(strings.TrimSpace(lines), "\n", ",") + "]" }
		f.mustKeep("games", array(f.read("reports/games.jsonl")), array(f.run("fram pgn inputs/games.pgn --format json").stdout))
	}, "reports")
}

// A release's marks must tell its review from the players' own notes, so that a new review replaces only that.
func TestReviewIsReplaced(t *testing.T) {
	sinceSecond(t, func(f folder) {
		const review = "fram analyze --nodes 5000 --threads 1 --hash 1"
		f.mustSay(f.read("reports/reviewed.pgn"), "[%fram")
		want := f.run(review, "inputs/games.pgn").stdout
		if got := f.run(review, "reports/reviewed.pgn").stdout; got != want {
			f.Errorf("reviewed again:\n%s\nreviewed once:\n%s", got, want)
		}
	}, "reports")
}
