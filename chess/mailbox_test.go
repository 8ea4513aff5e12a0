package chess

import (
	"slices"

	"github.com/framchess/fram/bitboard"
)

// mailbox is the rules written the slow, obvious way. It shares no logic with Position.
type mailbox struct {
	board    [64]Piece
	turn     Color
	rooks    bitboard.Set // that may castle
	skipped  Square
	chess960 bool
}

func mailboxOf(p Position) mailbox {
	skipped, _ := p.SkippedSquare()
	return mailbox{p.board, p.Turn(), p.CastlingRooks(), skipped, p.IsChess960()}
}

func (b *mailbox) owns(c Color, s Square) bool {
	return b.board[s] != NoPiece && b.board[s].Color() == c
}

func (b *mailbox) attacks(from, to Square) bool {
	df, dr := to.File()-from.File(), to.Rank()-from.Rank()
	straight, diagonal := (df == 0) != (dr == 0), df != 0 && df*df == dr*dr
	switch piece := b.board[from]; piece.Type() {
	case Pawn:
		return df*df == 1 && dr == 1-2*int(piece.Color())
	case Knight:
		return df*df+dr*dr == 5
	case King:
		return max(df*df, dr*dr) == 1
	case Bishop:
		straight = false
	case Rook:
		diagonal = false
	}
	if !straight && !diagonal {
		return false
	}
	for n, i := max(df, -df, dr, -dr), 1; i < n; i++ {
		if b.board[bitboard.SquareAt(from.File()+df/n*i, from.Rank()+dr/n*i)] != NoPiece {
			return false
		}
	}
	return true
}

func (b *mailbox) king(c Color) Square { return Square(slices.Index(b.board[:], NewPiece(c, King))) }

func (b *mailbox) attackers(c Color, s Square) (found []Square) {
	for from := range Square(64) {
		if b.owns(c, from) && b.attacks(from, s) {
			found = append(found, from)
		}
	}
	return found
}

func (b *mailbox) inCheck(c Color) bool { return b.attackers(c.Other(), b.king(c)) != nil }

// successors returns the board after each legal move.
func (b *mailbox) successors() map[Move]mailbox {
	all := map[Move]mailbox{}
	keep := func(m Move, next mailbox) {
		next.turn = b.turn.Other()
		if !next.inCheck(b.turn) {
			all[m] = next
		}
	}
	for from := range Square(64) {
		if !b.owns(b.turn, from) {
			continue
		}
		for to := range Square(64) {
			next, ok := b.step(from, to)
			switch {
			case !ok:
			case b.board[from].Type() == Pawn && to.Rank()%7 == 0:
				for t := Knight; t <= Queen; t++ {
					next.board[to] = NewPiece(b.turn, t)
					keep(NewPromotion(from, to, t), next)
				}
			default:
				keep(NewMove(from, to), next)
			}
		}
		if b.rooks.Has(from) {
			if m, next, ok := b.castle(from); ok {
				keep(m, next)
			}
		}
	}
	return all
}

func (b *mailbox) step(from, to Square) (next mailbox, ok bool) {
	if b.owns(b.turn, to) {
		return next, false
	}
	piece, up := b.board[from], 8-16*int(b.turn)
	next, ok = *b, b.attacks(from, to)
	next.board[from] = NoPiece
	next.board[to] = piece
	next.skipped = bitboard.NoSquare
	next.rooks &^= bitboard.Of(from, to)
	if piece.Type() == King {
		next.rooks &^= bitboard.Rank1 << (56 * b.turn)
	}
	switch {
	case piece.Type() != Pawn || b.board[to] != NoPiece:
		return next, ok
	case ok && to == b.skipped:
		next.board[int(to)-up] = NoPiece
		return next, true
	case int(to) == int(from)+2*up:
		next.skipped = Square(int(from) + up)
		return next, b.turn.Relative(from).Rank() == 1 && b.board[next.skipped] == NoPiece
	}
	return next, int(to) == int(from)+up
}

func (b *mailbox) castle(rook Square) (m Move, next mailbox, ok bool) {
	king := b.king(b.turn)
	kingTo, rookTo := b.turn.Relative(bitboard.C1), b.turn.Relative(bitboard.D1)
	if rook > king {
		kingTo, rookTo = b.turn.Relative(bitboard.G1), b.turn.Relative(bitboard.F1)
	}
	for s := min(king, rook, kingTo, rookTo); s <= max(king, rook, kingTo, rookTo); s++ {
		crossed := s >= min(king, kingTo) && s <= max(king, kingTo)
		if s != king && s != rook && b.board[s] != NoPiece || crossed && b.attackers(b.turn.Other(), s) != nil {
			return m, next, false
		}
	}
	next = *b
	next.board[king], next.board[rook] = NoPiece, NoPiece
	next.board[kingTo], next.board[rookTo] = b.board[king], b.board[rook]
	next.skipped, next.rooks = bitboard.NoSquare, b.rooks&^bitboard.RankOf(king)
	if b.chess960 {
		return NewMove(king, rook), next, true
	}
	return NewMove(king, kingTo), next, true
}

// recapture returns what c gains by capturing on s with its cheapest piece, or by declining to.
func (b mailbox) recapture(c Color, s Square) int {
	attackers := b.attackers(c, s)
	if attackers == nil {
		return 0
	}
	from := slices.MinFunc(attackers, func(x, y Square) int { return int(b.board[x]) - int(b.board[y]) })
	gain := b.board[s].Type().Value()
	b.board[s], b.board[from] = b.board[from], NoPiece
	if b.board[s].Type() == King && b.attackers(c.Other(), s) != nil {
		return 0
	}
	return max(0, gain-b.recapture(c.Other(), s))
}

func (b *mailbox) balance(c Color) (sum int) {
	for s, piece := range b.board {
		if b.owns(c, Square(s)) {
			sum += piece.Type().Value()
		} else {
			sum -= piece.Type().Value()
		}
	}
	return sum
}
