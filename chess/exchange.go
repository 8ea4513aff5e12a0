package chess

var exchangeValues = [8]int{Pawn: 100, Knight: 300, Bishop: 300, Rook: 500, Queen: 900}

// Value returns the textbook worth that exchanges use: 100, 300, 300, 500 and 900, and 0 for a king.
func (t PieceType) Value() int { return exchangeValues[t&7] }

// ExchangeAtLeast is static exchange evaluation. It reports whether the legal move m gains at least
// threshold when both sides then recapture on its destination, cheapest piece first, for as long as
// it pays. Pieces behind an attacker join in. Pins, and promotions after the first move, are ignored.
func (p *Position) ExchangeAtLeast(m Move, threshold int) bool {
	if p.IsCastling(m) {
		return threshold <= 0
	}
	from, to := m.From(), m.To()
	occupied := p.blockers().toggled(from.Set())
	surplus, atRisk := p.board[to].Type().Value()-threshold, p.board[from].Type().Value()
	if t := m.Promotion(); t != NoPieceType {
		surplus, atRisk = surplus+t.Value()-Pawn.Value(), t.Value()
	} else if p.IsEnPassant(m) {
		surplus += Pawn.Value()
		occupied = occupied.toggled((to ^ 8).Set())
	}
	if surplus < 0 {
		return false
	}
	surplus -= atRisk
	if surplus >= 0 {
		return true
	}

	// side is the one that must capture now or lose the argument.
	side, attackers := p.Turn().Other(), p.attackers(to, occupied)
	for {
		attackers &= occupied.squares()
		own := attackers & p.Side(side)
		if own == 0 {
			break
		}
		t := Pawn
		for own&p.byType[t&7] == 0 {
			t++
		}
		if t == King && attackers != own {
			break
		}
		side = side.Other()
		surplus = -surplus - 1 - t.Value()
		if surplus >= 0 {
			break
		}
		own &= p.byType[t&7]
		occupied = occupied.toggled(own & -own)
		if t&1 != 0 { // a pawn, bishop or queen opens a diagonal
			attackers |= occupied.bishop(to) & p.diagonal()
		}
		if t >= Rook {
			attackers |= occupied.rook(to) & p.straight()
		}
	}
	return side != p.Turn()
}

// Exchange returns what the legal move m gains, by the rules of [Position.ExchangeAtLeast].
func (p *Position) Exchange(m Move) int {
	gain := p.Captured(m).Value()
	if t := m.Promotion(); t != NoPieceType {
		gain += t.Value() - Pawn.Value()
	}
	for !p.ExchangeAtLeast(m, gain) {
		gain -= Pawn.Value() // every value is a whole number of pawns
	}
	return gain
}
