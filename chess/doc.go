// Package chess holds the rules of standard chess and Chess960: positions, legal moves, FEN, UCI
// and SAN notation, and games with their outcomes.
//
// A [Position] is a plain value: assign it to copy it. A [Game] adds the history that repetition
// needs, and the endings that happen off the board. A [Setup] builds a position piece by piece.
//
// Functions that take text, and those named Play, check their input and return errors that
// work with [errors.Is]. Those named Make check nothing and state what they need; they and move
// generation never allocate.
package chess
