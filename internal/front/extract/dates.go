package extract

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/framchess/fram/pgn"
)

// period is the days that a date may mean, each as the number YYYYMMDD.
type period struct{ first, last int }

// parseDate reads a year, a month and a day, as far as they are known, and returns how many were.
func parseDate(text string) (days period, known int) {
	parts := splitDate(text)
	if len(parts) == 0 || len(parts[0]) != 4 {
		return days, 0
	}
	for i, most := range [3]int{9999, 12, 31} {
		n := 0
		if i == known && i < len(parts) {
			n, _ = strconv.Atoi(parts[i])
		}
		if n >= 1 && n <= most {
			days = period{100*days.first + n, 100*days.last + n}
			known++
		} else {
			days = period{100*days.first + 1, 100*days.last + most}
		}
	}
	return days, known
}

func splitDate(text string) []string {
	return strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(".-/ ", c) })
}

// dateOf takes only the year from a date that ends in one, since 01/02/2024 has two meanings.
func dateOf(g *pgn.Game) (days period, ok bool) {
	for _, tag := range [...]string{"Date", "UTCDate"} {
		text := g.Tags.Get(tag)
		if parts := splitDate(text); len(parts) == 3 && len(parts[2]) == 4 {
			text = parts[2]
		}
		if days, known := parseDate(text); known > 0 {
			return days, true
		}
	}
	return days, false
}

func parseBound(text string) (period, error) {
	if text == "" {
		return period{0, math.MaxInt32}, nil
	}
	days, known := parseDate(text)
	if known == 0 || known != len(splitDate(text)) {
		return days, fmt.Errorf("want a date such as 2024, 2024-05 or 2024-05-17, not %q", text)
	}
	return days, nil
}

// byDate passes a game only if all the days that its date may mean lie within the bounds.
func byDate(sinceText, untilText string) (test, error) {
	since, err := parseBound(sinceText)
	if err != nil {
		return nil, err
	}
	until, err := parseBound(untilText)
	if err != nil {
		return nil, err
	}
	if since.first > until.last {
		return nil, errors.New("the period ends before it starts")
	}
	return func(g *pgn.Game) bool {
		days, ok := dateOf(g)
		return ok && days.first >= since.first && days.last <= until.last
	}, nil
}
