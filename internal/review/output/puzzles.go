package output

import (
	"io"
	"strings"

	"github.com/framchess/fram/internal/review/puzzle"
)

// Puzzles writes puzzles as they come. No file is replaced before End.
type Puzzles struct {
	files
	pgn, csv io.Writer // nil if not wanted
	started  bool
}

// OpenPuzzles starts to write PGN and lichess's CSV to two paths, which are as in a Target. Defer Abort.
func OpenPuzzles(stdout io.Writer, pgnPath, csvPath string) (*Puzzles, error) {
	o := &Puzzles{}
	var err error
	o.pgn, err = o.open(stdout, pgnPath)
	if err != nil {
		return nil, err
	}
	o.csv, err = o.open(stdout, csvPath)
	if err != nil {
		o.Abort()
		return nil, err
	}
	return o, nil
}

// PuzzlePaths takes the main output and the one for CSV, as a user gave them, and returns where PGN and
// CSV go. A main output named like CSV gets CSV, and with no output at all PGN goes to standard output.
func PuzzlePaths(main, csv string) (pgnPath, csvPath string) {
	name := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(main), ".gz"), ".zst")
	switch {
	case csv == "" && strings.HasSuffix(name, ".csv"):
		return "", main
	case csv == "" && main == "":
		return "-", ""
	}
	return main, csv
}

// HasCSV reports whether CSV is written.
func (o *Puzzles) HasCSV() bool { return o.csv != nil }

// Write adds puzzles.
func (o *Puzzles) Write(puzzles []puzzle.Puzzle) error {
	if o.pgn != nil {
		if err := puzzle.WritePGN(o.pgn, puzzles); err != nil {
			return err
		}
	}
	switch {
	case o.csv == nil:
		return nil
	case o.started:
		return puzzle.WriteRows(o.csv, puzzles)
	}
	o.started = true
	return puzzle.WriteCSV(o.csv, puzzles)
}

// End puts the files in place.
func (o *Puzzles) End() error {
	if err := o.Write(nil); err != nil { // CSV with no rows still has its header
		return err
	}
	return o.commit()
}
