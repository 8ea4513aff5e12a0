package output

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/review/repertoire"
	"github.com/framchess/fram/internal/review/summary"
)

// RepertoireFormat writes a player's openings, as RepertoireJSON does.
type RepertoireFormat func(io.Writer, *summary.Player, *repertoire.Repertoire) error

// RepertoireJSON writes a player's openings as one JSON document.
func RepertoireJSON(w io.Writer, player *summary.Player, r *repertoire.Repertoire) error {
	return json.NewEncoder(w).Encode(struct {
		Version int      `json:"version"`
		Name    string   `json:"name"`
		Matched []string `json:"matched"`
		*repertoire.Repertoire
	}{1, player.Name, player.Matched, r})
}

// RepertoireText writes a player's openings for people to read.
func RepertoireText(w io.Writer, player *summary.Player, r *repertoire.Repertoire) error {
	var text strings.Builder
	fmt.Fprintln(&text, strings.Join(player.Matched, " / "))
	writeSide(&text, "As White", r.White)
	writeSide(&text, "As Black", r.Black)
	if r.Skipped > 0 {
		fmt.Fprintf(&text, "\nLeft out: %s with no moves from the standard position.\n", review.Count(r.Skipped, "game", "games"))
	}
	if len(r.Mistakes) == 0 {
		text.WriteString("\nNo repeated mistakes.\n")
	} else {
		text.WriteString("\nRepeated mistakes\n")
	}
	for _, m := range r.Mistakes {
		fmt.Fprintf(&text, "  %s, scoring %s: %s\n", review.Count(m.Games, "game", "games"), score(m.Record), m.Opening)
		if m.Line != "" {
			fmt.Fprintf(&text, "    %s\n", m.Line)
		}
		fmt.Fprintf(&text, "    %s\n", sentence(&m.Move))
	}
	return textOutput{w}.print(text.String())
}

func writeSide(w io.Writer, title string, side repertoire.Side) {
	if side.Games == 0 {
		return
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	row := func(name string, r repertoire.Record, line string) {
		fmt.Fprintf(table, "%s\t%5d\t+%d =%d -%d\t%5s\t%s\n", name, r.Games, r.Wins, r.Draws, r.Losses, score(r), line)
	}
	fmt.Fprintf(table, "\n%s\tGames\tResults\tScore\tUsual line\n", title)
	row("All", side.Record, "")
	for _, family := range side.Openings {
		row(family.Name, family.Record, family.Line)
		for _, v := range family.Variations {
			if v.Games > 1 && len(family.Variations) > 1 {
				row("  "+v.Code+" "+v.Name, v.Record, v.Line)
			}
		}
	}
	table.Flush()
}

func score(r repertoire.Record) string {
	if r.Wins+r.Draws+r.Losses == 0 {
		return "-"
	}
	return fmt.Sprintf("%.0f%%", r.Score)
}
