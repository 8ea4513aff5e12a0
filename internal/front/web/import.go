package web

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"

	"github.com/framchess/fram/internal/cli/input"
	"github.com/framchess/fram/internal/sys/textfile"
	"github.com/framchess/fram/pgn"
)

const (
	maxUpload = 16 << 20
	maxListed = 20_000
	maxNotes  = 5
)

// imported holds either one game, or a list to choose from.
type imported struct {
	Game  *tree     `json:"game,omitempty"`
	Notes []string  `json:"notes,omitempty"` // what was mended or passed over in Game
	Games []listing `json:"games,omitempty"`
	More  bool      `json:"more,omitempty"` // the list is cut short
}

type listing struct {
	Number  int    `json:"number"`
	White   string `json:"white"`
	Black   string `json:"black"`
	Result  string `json:"result"`
	Event   string `json:"event"`
	Date    string `json:"date"`
	Problem string `json:"problem,omitempty"`
}

// serveImport reads a body of FEN or PGN. The parameter "game" picks one of several, from 1.
func serveImport(w http.ResponseWriter, r *http.Request) {
	out := reply{w: w}
	number, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("game"), "0"))
	if err != nil || number < 0 {
		out.fail(errors.New("the game must be given by its number"))
		return
	}
	body, err := readBody(w, r, maxUpload)
	if err != nil {
		out.fail(err)
		return
	}
	found, err := read(r.Context(), body, number)
	if err != nil {
		out.fail(err)
		return
	}
	out.send(http.StatusOK, found)
}

func read(ctx context.Context, body []byte, number int) (imported, error) {
	for _, magic := range []string{"\x1f\x8b", "\x28\xb5\x2f\xfd", "PK\x03\x04"} {
		if bytes.HasPrefix(body, []byte(magic)) {
			return imported{}, errors.New("the file is compressed: unpack it first")
		}
	}
	head, _ := io.ReadAll(io.LimitReader(textfile.NewReader(bytes.NewReader(body)), 1024))
	if input.LooksLikeFEN(string(head)) {
		return readFEN(string(head))
	}
	if number == 0 {
		list, err := listGames(ctx, body)
		if err != nil || len(list.Games) > 1 {
			return list, err
		}
	}
	return readGame(ctx, body, max(number, 1))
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

func listGames(ctx context.Context, body []byte) (list imported, err error) {
	reader := pgn.NewReader(bytes.NewReader(body))
	for g, err := range reader.All() {
		list.More = len(list.Games) == maxListed
		if list.More || ctx.Err() != nil {
			break
		}
		entry := listing{Number: len(list.Games) + 1}
		if err != nil {
			entry.Problem = err.Error()
		} else {
			entry.White = g.Tags.Get("White")
			entry.Black = g.Tags.Get("Black")
			entry.Result = g.Result.String()
			entry.Event = g.Tags.Get("Event")
			entry.Date = g.Tags.Get("Date")
		}
		list.Games = append(list.Games, entry)
	}
	if len(list.Games) == 0 {
		return list, errors.New("found neither a game in PGN nor a position in FEN")
	}
	return list, ctx.Err()
}

func readGame(ctx context.Context, body []byte, number int) (found imported, err error) {
	reader := pgn.NewReader(bytes.NewReader(body))
	reader.Warn = func(e *pgn.Error) {
		if e.Game >= number && len(found.Notes) < maxNotes {
			found.Notes = append(found.Notes, fmt.Sprintf("Line %d: %v", e.Line, e.Err))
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
		found.Game, err = newTree(g)
		if err != nil {
			return found, err
		}
		if len(g.String()) > maxGameText {
			return found, fmt.Errorf("the game is %w: the limit is %d MiB", errTooLarge, maxGameText>>20)
		}
		return found, nil
	}
	return found, fmt.Errorf("there is no game %d", number)
}
