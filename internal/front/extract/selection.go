package extract

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/eco"
	"github.com/framchess/fram/internal/cli/input"
	"github.com/framchess/fram/pgn"
)

// Selection says which games are wanted. A game must fit every field that is set, and any one
// value of a list.
type Selection struct {
	Players, White, Black []string
	Tags                  []string // as NAME=TEXT; each name counts as a field
	MinElo, MaxElo        int      // of both players
	Since, Until          string
	Results               []string
	Codes                 []string // such as B, B90 or B20-B99
	Openings              []string
	Positions             []string // as FEN, or as moves from the start
	MinPlies, MaxPlies    int
	Invert                bool
}

type test func(*pgn.Game) bool

// selector is a Selection as tests, the cheap ones first. It is safe for concurrent use.
type selector struct {
	tests      []test
	needsMoves bool
	invert     bool
}

func (s *selector) selects(g *pgn.Game) bool {
	for _, passes := range s.tests {
		if !passes(g) {
			return s.invert
		}
	}
	return !s.invert
}

func newSelector(want Selection, inVariations bool, text input.Options) (*selector, error) {
	if min(want.MinElo, want.MaxElo, want.MinPlies, want.MaxPlies) < 0 {
		return nil, errors.New("a rating or a number of plies cannot be negative")
	}
	s := &selector{invert: want.Invert}
	s.needsMoves = want.MinPlies+want.MaxPlies+len(want.Codes)+len(want.Openings)+len(want.Positions) > 0
	for _, c := range want.criteria(inVariations, text) {
		if !c.isSet {
			continue
		}
		passes, err := c.build()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.flags, err)
		}
		s.tests = append(s.tests, passes)
	}
	return s, nil
}

type criterion struct {
	flags string
	isSet bool
	build func() (test, error)
}

func (s Selection) criteria(inVariations bool, text input.Options) []criterion {
	return []criterion{
		{"--result", s.Results != nil, func() (test, error) { return byResult(s.Results) }},
		{"--min-elo, --max-elo", s.MinElo+s.MaxElo > 0, func() (test, error) { return byRating(s.MinElo, s.MaxElo) }},
		{"--min-plies, --max-plies", s.MinPlies+s.MaxPlies > 0, func() (test, error) { return byLength(s.MinPlies, s.MaxPlies) }},
		{"--since, --until", s.Since+s.Until != "", func() (test, error) { return byDate(s.Since, s.Until) }},
		{"--tag", s.Tags != nil, func() (test, error) { return byTags(s.Tags) }},
		{"--white", s.White != nil, func() (test, error) { return byPlayer(s.White, "White") }},
		{"--black", s.Black != nil, func() (test, error) { return byPlayer(s.Black, "Black") }},
		{"--player", s.Players != nil, func() (test, error) { return byPlayer(s.Players, "White", "Black") }},
		{"--position", s.Positions != nil, func() (test, error) { return byPosition(s.Positions, inVariations, text) }},
		{"--eco", s.Codes != nil, func() (test, error) { return byCode(s.Codes) }},
		{"--opening", s.Openings != nil, func() (test, error) { return byOpening(s.Openings) }},
	}
}

func byResult(names []string) (test, error) {
	words := map[string]string{"white": "1-0", "black": "0-1", "draw": "1/2-1/2", "1/2": "1/2-1/2"}
	var results []chess.Result
	for _, name := range names {
		if standard, ok := words[strings.ToLower(name)]; ok {
			name = standard
		}
		result, err := chess.ParseResult(name)
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	return func(g *pgn.Game) bool { return slices.Contains(results, g.Result) }, nil
}

// between returns a test for a range whose upper end is open if it is 0.
func between(low, high int) (func(int) bool, error) {
	if high > 0 && low > high {
		return nil, fmt.Errorf("%d is more than %d", low, high)
	}
	return func(n int) bool { return n >= low && (high == 0 || n <= high) }, nil
}

func byRating(low, high int) (test, error) {
	within, err := between(max(low, 1), high) // programs write 0 for no rating
	fits := func(tag string) bool {
		rating, _ := strconv.Atoi(strings.Trim(tag, " ?")) // "1500?" is a provisional one
		return within(rating)
	}
	return func(g *pgn.Game) bool { return fits(g.Tags.Get("WhiteElo")) && fits(g.Tags.Get("BlackElo")) }, err
}

func byLength(low, high int) (test, error) {
	within, err := between(low, high)
	return func(g *pgn.Game) bool { return within(len(g.Moves)) }, err
}

func byTags(pairs []string) (test, error) {
	wanted := map[string][]string{}
	for _, pair := range pairs {
		name, text, found := strings.Cut(pair, "=")
		if !found || name == "" {
			return nil, fmt.Errorf("want NAME=TEXT, as in Event=Olympiad, not %q", pair)
		}
		name = strings.ToLower(name)
		wanted[name] = append(wanted[name], fold(text))
	}
	return func(g *pgn.Game) bool {
		for name, texts := range wanted {
			value := fold(g.Tags.Get(name))
			if value == "" || !containsAny(value, texts) {
				return false
			}
		}
		return true
	}, nil
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// openingOf goes by the positions that the main line reaches, and not by the tags.
func openingOf(g *pgn.Game) (eco.Opening, bool) {
	moves := make([]chess.Move, len(g.Moves))
	for i := range g.Moves {
		moves[i] = g.Moves[i].Move
	}
	opening, _, found := eco.Classify(g.Start, moves)
	return opening, found
}

func byCode(ranges []string) (test, error) {
	form := regexp.MustCompile(`^([A-E]\d{0,2})(?:-([A-E]\d{0,2}))?$`)
	var bounds [][2]string
	for _, text := range ranges {
		match := form.FindStringSubmatch(strings.ToUpper(strings.TrimSpace(text)))
		if match != nil && match[2] == "" {
			match[2] = match[1]
		}
		if match == nil || match[1] > match[2]+"99" {
			return nil, fmt.Errorf("want codes such as B, B90 or B20-B99, not %q", text)
		}
		bounds = append(bounds, [2]string{match[1], match[2] + "99"})
	}
	return func(g *pgn.Game) bool {
		opening, found := openingOf(g)
		holds := func(b [2]string) bool { return b[0] <= opening.Code && opening.Code <= b[1] }
		return found && slices.ContainsFunc(bounds, holds)
	}, nil
}

// openingSpelling lets "kings indian defence" find "King's Indian Defense".
var openingSpelling = strings.NewReplacer("'", "", "’", "", ":", "", ",", "", "-", " ", "defence", "defense")

func byOpening(parts []string) (test, error) {
	names := map[string]bool{}
	for _, part := range parts {
		wanted := openingSpelling.Replace(fold(part))
		known := false
		for opening := range eco.All() {
			if strings.Contains(openingSpelling.Replace(fold(opening.Name)), wanted) {
				names[opening.Name] = true
				known = true
			}
		}
		if !known {
			return nil, fmt.Errorf("no opening has %q in its name", part)
		}
	}
	return func(g *pgn.Game) bool {
		opening, _ := openingOf(g)
		return names[opening.Name]
	}, nil
}
