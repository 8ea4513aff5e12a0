package review

import (
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/framchess/fram/pgn"
)

// A review marks what it writes into a game, so that the next one removes that and nothing else.
// docs/review.md describes the marks.
const (
	reviewTag    = "ReviewedBy"
	versionTag   = "ReviewVersion"
	keptEvalsTag = "ReviewKeptEvals"
	keptTagsTag  = "ReviewKeptTags"
	markVersion  = "2"

	leavesTheory = "Leaves theory"
)

// Programs that edit PGN join comments and break lines, so these match inside a comment.
var (
	anyCommand  = regexp.MustCompile(`\[%[^\]]*\]`)
	evalCommand = regexp.MustCompile(`\[%eval\s[^\]]*\]`)
	lineCommand = regexp.MustCompile(`\[%fram\s+[0-9a-f]{8}\]`)

	commentCommand = regexp.MustCompile(`\[%fram\s+(\d{1,3})\]`)

	// What comes before a commentCommand. Its groups are others' text, the review's first words, and what
	// follows its first sentence. That sentence has other stops only in a line or in an opening's name.
	ownWords = regexp.MustCompile(`(?s)^(.*)(Inaccuracy|Mistake|Blunder|Only move|Sacrifice|Leaves theory):\s` +
		`(?:\([^)]*\)|\b[A-Z][rt]\.|\.\.|[^.\[])*\.?(.*)$`)

	// The sentences that may follow the first. Any other is a player's: editors hide the mark, so a note
	// is easily typed before it.
	ownSequel = regexp.MustCompile(strings.ReplaceAll(
		`(?:[a-hKQRBNO][a-hx1-8=QRBNO+#-]+ was better|Played (?:at once|in \d+ s|in time trouble), with \d+:\d\d left|It was marked [!?]+ before)\.`,
		" ", `\s+`))

	ownGlyphs = map[string]pgn.NAG{
		"Inaccuracy": pgn.Dubious, "Mistake": pgn.Mistake, "Blunder": pgn.Blunder,
		"Only move": pgn.Good, "Sacrifice": pgn.Brilliant,
	}
)

// addComment adds the review's own words, with the glyph that theirs took the place of, or 0.
func addComment(m *pgn.Move, text string, displaced pgn.NAG) {
	m.Comments = append(m.Comments, fmt.Sprintf("%s [%%fram %d]", text, uint8(displaced)))
}

// lineMark holds a checksum of the moves, which tells whether someone has changed them.
func lineMark(line pgn.Line) string {
	sum := crc32.NewIEEE()
	for _, m := range line.Moves {
		fmt.Fprint(sum, m.Move)
	}
	return fmt.Sprintf("[%%fram %08x]", sum.Sum32())
}

// markReviewed takes the plies, in order, whose %eval is the game's own.
func markReviewed(g *pgn.Game, keptEvals []int) {
	g.Tags.Set(reviewTag, "Fram")
	g.Tags.Set(versionTag, markVersion)
	var runs []string
	for from, to := 0, 1; to <= len(keptEvals); to++ {
		if to == len(keptEvals) || keptEvals[to] != keptEvals[to-1]+1 {
			runs = append(runs, fmt.Sprintf("%d-%d", keptEvals[from], keptEvals[to-1]))
			from = to
		}
	}
	if runs == nil {
		g.Tags.Delete(keptEvalsTag)
	} else {
		g.Tags.Set(keptEvalsTag, strings.Join(runs, " "))
	}
}

// readKeptEvals tells for each move whether its %eval is the game's own.
func readKeptEvals(g *pgn.Game) []bool {
	kept := make([]bool, len(g.Moves))
	next := 1
	for _, run := range strings.Fields(g.Tags.Get(keptEvalsTag)) {
		var from, to int
		if _, err := fmt.Sscanf(run, "%d-%d", &from, &to); err != nil {
			continue
		}
		for next = max(next, from); next <= min(to, len(kept)); next++ {
			kept[next-1] = true
		}
	}
	return kept
}

// removeReview takes an earlier review out of g, and reports whether there was one.
func removeReview(g *pgn.Game) bool {
	reviewed := g.Tags.Get(reviewTag) == "Fram"
	if reviewed && g.Tags.Get(versionTag) == "" && !slices.ContainsFunc(g.Moves, hasMark) {
		removeUnmarkedReview(g)
		return true
	}
	kept := readKeptEvals(g)
	for i := range g.Moves {
		m := &g.Moves[i]
		removeOwnComments(m)
		m.Comments = cutFirst(m.Comments, lineCommand) // the better line was made the main one
		if reviewed && !kept[i] {
			m.Comments = cutFirst(m.Comments, evalCommand)
		}
		m.Variations = slices.DeleteFunc(m.Variations, isUntouched)
	}
	return reviewed
}

func hasMark(m pgn.Move) bool { return m.Command("fram") != "" }

// removeOwnComments also gives the move back the glyph that it had.
func removeOwnComments(m *pgn.Move) {
	var comments []string
	for _, text := range m.Comments {
		rest := cutOwnWords(m, text)
		if rest != "" || text == "" {
			comments = append(comments, rest)
		}
	}
	m.Comments = comments
}

func cutOwnWords(m *pgn.Move, comment string) string {
	marks := commentCommand.FindAllStringSubmatchIndex(comment, -1)
	if marks == nil {
		return comment
	}
	var kept []string
	from := 0
	for _, mark := range marks {
		text := comment[from:mark[0]]
		if parts := ownWords.FindStringSubmatch(text); parts != nil {
			displaced, _ := strconv.ParseUint(comment[mark[2]:mark[3]], 10, 8)
			restoreGlyph(m, ownGlyphs[parts[2]], pgn.NAG(displaced))
			text = joinParts(parts[1], cutSequels(parts[3]))
		}
		kept = append(kept, text)
		from = mark[1]
	}
	return joinParts(append(kept, comment[from:])...)
}

// cutSequels leaves a repeated sentence, such as a player's own "Nf3 was better."
func cutSequels(text string) string {
	cut := map[string]bool{}
	return ownSequel.ReplaceAllStringFunc(text, func(sentence string) string {
		words := strings.Fields(sentence)
		kind := words[len(words)-1]
		if cut[kind] {
			return sentence
		}
		cut[kind] = true
		return ""
	})
}

func restoreGlyph(m *pgn.Move, own, displaced pgn.NAG) {
	switch i := slices.Index(m.NAGs, own); {
	case i < 0 || own == 0:
	case displaced == 0:
		m.NAGs = slices.Delete(m.NAGs, i, i+1)
	default:
		m.NAGs[i] = displaced
	}
}

// joinParts joins what is left of a comment.
func joinParts(parts ...string) string {
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

// cutFirst removes the first match from the comments, and its comment if nothing else is in that.
func cutFirst(comments []string, command *regexp.Regexp) []string {
	i := slices.IndexFunc(comments, command.MatchString)
	if i < 0 {
		return comments
	}
	at := command.FindStringIndex(comments[i])
	comments = slices.Clone(comments)
	comments[i] = joinParts(comments[i][:at[0]], comments[i][at[1]:])
	if comments[i] == "" {
		return slices.Delete(comments, i, i+1)
	}
	return comments
}

// isUntouched reports whether a variation is a review's, and still as it was written.
func isUntouched(line pgn.Line) bool {
	if len(line.Moves) == 0 {
		return false
	}
	comments := line.Moves[0].Comments
	mark := strings.Fields(lineCommand.FindString(strings.Join(comments, " ")))
	others := cutFirst(cutFirst(comments, lineCommand), evalCommand)
	return strings.Join(mark, " ") == lineMark(line) && len(others) == 0 && isBare(line)
}

// isBare reports whether a line has no annotations, beyond comments on its first move.
func isBare(line pgn.Line) bool {
	for i, m := range line.Moves {
		if len(m.NAGs)+len(m.Variations) > 0 || i > 0 && len(m.Comments) > 0 {
			return false
		}
	}
	return len(line.Comments)+len(line.Trailing) == 0
}

// Prose returns what people wrote in comments, without commands and a review's own words.
func Prose(comments []string) (prose []string) {
	m := pgn.Move{Comments: comments}
	removeOwnComments(&m)
	for _, text := range m.Comments {
		text = strings.TrimSpace(anyCommand.ReplaceAllString(text, ""))
		if text != "" && !unmarkedVerdict.MatchString(text) {
			prose = append(prose, text)
		}
	}
	return prose
}
