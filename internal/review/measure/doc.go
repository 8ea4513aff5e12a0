// Package measure holds the tests that compare reviews with lichess and with Stockfish. They take
// minutes, and run only with -measure. docs/review.md gives their commands and results.
package measure
