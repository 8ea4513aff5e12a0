package pgn

import "strings"

// tidyComment returns text with each run of white space as one space, or as one empty line if it
// holds any. Where a line was wrapped then makes no difference.
func tidyComment(text string) string {
	for text != "" && isCommentSpace(text[0]) {
		text = text[1:]
	}
	for text != "" && isCommentSpace(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	if isTidy(text) {
		return text
	}
	var tidy strings.Builder
	tidy.Grow(len(text))
	for text != "" {
		word, gap := 0, 0
		for word < len(text) && !isCommentSpace(text[word]) {
			word++
		}
		for word+gap < len(text) && isCommentSpace(text[word+gap]) {
			gap++
		}
		tidy.WriteString(text[:word])
		if gap > 1 && strings.Count(text[word:word+gap], "\n") > 1 {
			tidy.WriteString("\n\n")
		} else if gap > 0 {
			tidy.WriteByte(' ')
		}
		text = text[word+gap:]
	}
	return tidy.String()
}

// isTidy is true only if the white space in text is all single spaces. It tests eight bytes at once.
func isTidy(text string) bool {
	if len(text) < 8 {
		return !strings.ContainsAny(text, "\t\n\v\f\r") && !strings.Contains(text, "  ")
	}
	for at := 0; at < len(text)-1; at += 7 {
		word := load(text[min(at, len(text)-8):])
		controls := (word - ' '*lowBits) &^ word & highBits
		blanks := (word - '!'*lowBits) &^ word & highBits
		if controls|blanks&(blanks>>8) != 0 {
			return false
		}
	}
	return true
}

func isCommentSpace(c byte) bool { return c == ' ' || c-'\t' <= '\r'-'\t' }
