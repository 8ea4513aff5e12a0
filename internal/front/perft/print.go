package perft

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/cli"
)

// PrintCount counts from one position, and prints the total after, if divide is set, each first move's share.
func (c *Counter) PrintCount(ctx context.Context, stdout, stderr io.Writer, pos chess.Position, depth int, divide bool) error {
	began := time.Now()
	if depth == 0 {
		_, err := fmt.Fprintln(stdout, rate(1, began))
		return err
	}
	bar := cli.NewProgress(stderr, 100, "perft")
	c.progress = func(done, total int) { bar.Set(int64(100 * done / total)) }
	branches, err := c.Divide(ctx, pos, depth)
	c.progress = nil
	bar.Close()
	if err != nil {
		return err
	}
	var report strings.Builder
	if divide {
		for _, b := range branches {
			fmt.Fprintf(&report, "%v: %d\n", b.Move, b.Nodes)
		}
	}
	_, err = fmt.Fprintf(stdout, "%s%s\n", &report, rate(Total(branches), began))
	return err
}

// PrintCheck checks a suite's counts of up to maxNodes, and fails if one is wrong or none was checked.
// Messages call the suite name.
func (c *Counter) PrintCheck(ctx context.Context, stdout, stderr io.Writer, suite io.Reader, name string, maxNodes uint64) error {
	cases, err := ReadSuite(suite)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	bar := cli.NewProgress(stderr, int64(len(cases)), "positions")
	defer bar.Close()
	began := time.Now()
	var tally Tally
	for _, test := range cases {
		notes, err := c.Check(ctx, test, maxNodes, &tally)
		if err != nil {
			return err
		}
		for _, note := range notes {
			bar.Clear()
			fmt.Fprintf(stderr, "%s: %s\n", name, note)
		}
		bar.Add(1)
	}
	bar.Close()
	_, err = fmt.Fprintf(stdout, "%d positions, %d refused; %d counts right, %d wrong, %d over the limit\n%s\n",
		len(cases), tally.Refused, tally.Right, tally.Wrong, tally.Skipped, rate(tally.Nodes, began))
	switch {
	case tally.Wrong > 0:
		return fmt.Errorf("%s: %d of the counts failed", name, tally.Wrong)
	case tally.Right == 0:
		return fmt.Errorf("%s: no count was checked", name)
	}
	return err
}

func rate(nodes uint64, began time.Time) string {
	seconds := max(time.Since(began), time.Microsecond).Seconds()
	return fmt.Sprintf("%d nodes %.0f nps %.3f s", nodes, float64(nodes)/seconds, seconds)
}
