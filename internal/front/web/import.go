package web

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"

	"github.com/framchess/fram/internal/cli/input"
	"github.com/framchess/fram/internal/sys/packed"
	"github.com/framchess/fram/internal/sys/textfile"
	"github.com/framchess/fram/pgn"
)

const (
	maxUpload   = 16 << 20
	maxUnpacked = 32 << 20
	maxNotes    = 5
	maxFENText  = 1024
)

// imported holds either one game, or a list of them.
type imported struct {
	ID      string    `json:"id"` // the same for the same text
	Game    *tree     `json:"game,omitempty"`
	Opening string    `json:"opening,omitempty"`
	Notes   []string  `json:"notes,omitempty"` // what was mended or passed over
	Games   []listing `json:"games,omitempty"`
	More    bool      `json:"more,omitempty"` // the list is cut short
}

func (found *imported) note(e *pgn.Error) {
	if len(found.Notes) < maxNotes {
		found.Notes = append(found.Notes, fmt.Sprintf("Line %d: %v", e.Line, e.Err))
	}
}

// importRequest is the query of an import, whose body is FEN or PGN.
type importRequest struct {
	number   int  // "game" picks one of several, from 1
	withText bool // "text" asks for the PGN of each game in a list
}

func serveImport(w http.ResponseWriter, r *http.Request) {
	out := reply{w: w}
	found, err := importBody(w, r)
	if err != nil {
		out.fail(err)
		return
	}
	out.send(http.StatusOK, found)
}

func importBody(w http.ResponseWriter, r *http.Request) (imported, error) {
	query := r.URL.Query()
	number, err := strconv.Atoi(cmp.Or(query.Get("game"), "0"))
	if err != nil || number < 0 {
		return imported{}, errors.New("the game must be given by its number")
	}
	body, err := readBody(w, r, maxUpload)
	if err != nil {
		return imported{}, err
	}
	text, notes, err := unpack(body)
	if err != nil {
		return imported{}, err
	}
	found, err := importRequest{number, query.Has("text")}.read(r.Context(), text)
	sum := sha256.Sum256(text)
	found.ID = hex.EncodeToString(sum[:10])
	found.Notes = append(found.Notes, notes...)
	return found, err
}

// unpack returns a file's content as UTF-8.
func unpack(body []byte) (text []byte, notes []string, err error) {
	content, err := packed.NewReader(bytes.NewReader(body))
	if errors.Is(err, packed.ErrArchive) {
		return nil, nil, err
	}
	if err != nil {
		return nil, nil, fmt.Errorf("the compressed file is damaged: %w", err)
	}
	defer content.Close()

	decoder := textfile.NewReader(content)
	text, err = io.ReadAll(io.LimitReader(decoder, maxUnpacked+1))
	switch {
	case err != nil:
		return nil, nil, fmt.Errorf("the file cannot be read to its end: %w", err)
	case len(text) > maxUnpacked:
		return nil, nil, fmt.Errorf("the file is %w: the limit is %d MiB once unpacked", errTooLarge, maxUnpacked>>20)
	case decoder.UsedWindows1252():
		notes = []string{"The text is not UTF-8, and was read as Windows-1252. If names look wrong, convert it with “fram pgn --encoding”."}
	}
	return text, notes, nil
}

func (r importRequest) read(ctx context.Context, text []byte) (imported, error) {
	head := string(text[:min(len(text), maxFENText)])
	if input.LooksLikeFEN(head) {
		return readFEN(head)
	}
	if r.number > 0 {
		return readGame(ctx, newReader(text), r.number)
	}
	reader := newReader(text)
	first, err := readGame(ctx, reader, 1)
	if !hasAnotherGame(reader) {
		return first, err
	}
	return listGames(ctx, text, r.withText)
}

// hasAnotherGame counts a broken one too.
func hasAnotherGame(reader *pgn.Reader) bool {
	reader.Warn = nil
	_, err := reader.Read()
	_, broken := errors.AsType[*pgn.Error](err)
	return err == nil || broken
}

// readFEN notes what it assumed or left out.
func readFEN(text string) (imported, error) {
	p, notes, err := input.ParseFEN(text)
	if err != nil {
		return imported{}, err
	}
	game, err := newTree(&pgn.Game{Start: p})
	return imported{Game: game, Notes: notes}, err
}

// newReader refuses a game at the page's limit, before the rest of it takes memory.
func newReader(text []byte) *pgn.Reader {
	reader := input.Options{}.NewReader(bytes.NewReader(text))
	reader.MaxBytes = maxGameText
	return reader
}

func readGame(ctx context.Context, reader *pgn.Reader, number int) (found imported, err error) {
	reader.Warn = func(e *pgn.Error) {
		if e.Game >= number {
			found.note(e)
		}
	}
	count := 0
	for g, err := range reader.All() {
		count++
		switch {
		case ctx.Err() != nil:
			return found, ctx.Err()
		case count < number:
			continue
		case err != nil:
			return found, err
		}
		found.Opening = openingOf(g)
		found.Game, err = newTree(g)
		return found, err
	}
	if count == 0 {
		return found, errors.New("found neither a game in PGN nor a position in FEN")
	}
	return found, fmt.Errorf("there is no game %d", number)
}
