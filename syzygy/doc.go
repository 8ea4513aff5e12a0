// Package syzygy probes Ronald de Man's Syzygy endgame tablebases, of up to seven pieces, in pure Go.
//
// [Open] maps the files into memory. [Tables.WDL] is for use inside a search, [Tables.DTZ] gives
// distances, and [Tables.RankMoves] chooses among the moves of a real game. The Probe methods do the
// same, and say why when they have no answer. Tables of three and four pieces
// have been tested, and one WDL table of five; larger ones have not.
//
// The format has no specification. What follows describes it, as learnt from the prober in
// python-chess, and the code is written from this description.
//
// # What a table holds
//
// KRvKP.rtbw gives a result for each placing of that material, with no castling or en passant rights
// and the 50-move clock at zero: 0 to 4 for loss, loss saved by the 50-move rule, draw, win spoilt by
// that rule, and win. KRvKP.rtbz gives the distance to the next capture, pawn move or mate (DTZ). A file
// serves both colourings of its material: for the other one, swap the colours and flip the ranks. If
// both sides have the same material, that is done whenever Black is to move.
//
// Values that a prober can work out are left to the compressor's choice. If a capture reaches the
// position's result, the stored result may be any that is no better. A distance is meaningless in a
// draw, and where a capture or a pawn move keeps a win. A DTZ file holds only one side to move; the
// other is found by trying each move.
//
// A file is cut into parts: by the file of the leading pawn, a to d, if there are pawns, and within
// that by the side to move, if both are held. Each part numbers its positions and compresses the list
// of their values.
//
// # Numbering positions
//
// A part lists the pieces in an order of its own, which falls into groups. With pawns, the leading
// group is one side's pawns, and the other side's come next. Without, it is the first three pieces,
// each the only one of its kind; or the two kings, if every other piece has a twin. After that each
// run of like pieces is a group. Every group gives one digit of a number in mixed radix. The part says
// which places the leading group and the second group of pawns take, counting from the least
// significant; the others fill the remaining places in order.
//
// A set of numbers a < b < c … is numbered C(a,1) + C(b,2) + C(c,3) + …. The digit of a group after
// the first is the number of its set of squares, where squares are counted from a1 (for pawns, from a2)
// and those of earlier groups are passed over.
//
// Pawn squares count down from 47 in the order a2, h2, a3, h3 … a7, h7, b2, g2 … e7. The leading pawn is
// the highest of its group, and the board is mirrored to put it on files a to d. Placings of the group
// are ordered by that pawn's rank, and then by the number of the set of the others.
//
// Without pawns the board is mirrored to put the first piece in the square a1-d4. Then, if the first
// leading piece that is off the diagonal a1-h8 is above it, the board is mirrored in that diagonal. The
// first piece now stands on one of ten squares, in the order b1, c1, d1, c2, d2, d3, a1, b2, c3, d4.
// Three leaders have 31,332 placings: first those where the first is below the diagonal, then those
// where only the first is on it, then the first two, then all three. Within each class the first piece
// is the most significant, and each runs through the free squares that the class allows it, from a1 up.
// Two kings have 462 placings, ordered by the first king and then the second, without those where they
// touch; those with both on the diagonal come last.
//
// # Compression
//
// A part has up to 4,095 symbols. Each stands for one value, or for two other symbols in a row, and
// for at most 256 values in all. Symbols are written in a canonical Huffman code, high bit first. The
// longest codes start at zero and have the lowest symbols; the first code of each shorter length is
// half of what would follow the last code one bit longer. Codes fill blocks of equal size, none
// crossing from one block to the next. A list gives the count of values in each block, less one.
// Signposts give, for the middle of each span of 2^n positions, its block and its place in that block.
//
// A DTZ value may be an index into one of four lists, chosen by the result: win, loss, spoilt win, saved
// loss. It counts whole moves, and is doubled, unless the result is a plain win or loss and the part has
// the flag for plies; so it may fall one ply short. Then 1 is added, or 101 if the 50-move rule decides.
//
// # Layout
//
// Numbers are little-endian, with their sizes in bytes in brackets. Sections that concern parts repeat
// for each part in turn.
//
//	signature  71 e8 23 5d for WDL, d7 66 0c a5 for DTZ
//	kind [1]   1: the sides' material differs, so WDL holds both sides to move; 2: there are pawns
//	orders     for each pawn file, bytes whose low half is for White to move (or the only side held)
//	           and high half for Black: the leading group's place; the second pawn group's, if both
//	           sides have pawns; each piece, as 1 to 6 for pawn to king, plus 8 for Black
//	           padding to an even offset
//	codes      flags [1]; for DTZ 1: Black to move, 2: has lists, 4: wins in plies, 8: losses in plies,
//	           16: wide lists. With flag 128 one value [1] serves all positions (for DTZ it is 0, whatever
//	           is written), and the part has nothing more but its lists. Otherwise:
//	           log2 of the block size [1], log2 of the span [1], spare entries in the list of counts [1],
//	           blocks [4], longest and shortest code [1 each], the first symbol of each length from the
//	           shortest up [2 each], symbols [2], two 12-bit halves for each [3 each] (a second half of
//	           4095 makes the first a value), padding to an even offset
//	lists      four times a length and that many entries [1 each; if wide, 2 each from an even offset]
//	           padding to an even offset, after the last part
//	signposts  block [4] and place [2]
//	counts     [2 each]
//	blocks     each part's start at a multiple of 64
//	checksum   [16], at a multiple of 64
package syzygy
