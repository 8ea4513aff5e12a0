package output

import (
	"cmp"
	"embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/diagram"
	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/review/summary"
)

const turningPoints = 6 // diagrams in one game

//go:embed page
var pageFiles embed.FS

// NewHTML returns an Output of one page that needs no script, font, image or network.
func NewHTML(w io.Writer) Output {
	page := template.New("").Funcs(template.FuncMap{
		"capital":      review.Capital,
		"join":         strings.Join,
		"pieces":       func() template.HTML { return template.HTML(diagram.Pieces()) },
		"drawMove":     drawMove,
		"drawAnalysis": drawAnalysis,
		"bound":        func(line string) string { return strings.ReplaceAll(line, ". ", ".\u00a0") }, // numbers stay with their moves
	})
	return &htmlOutput{w: w, page: template.Must(page.ParseFS(pageFiles, "page/*"))}
}

type htmlOutput struct {
	w     io.Writer
	page  *template.Template
	items int
}

func (o *htmlOutput) write(name string, data any) error {
	o.items++
	if o.items == 1 {
		if err := o.page.ExecuteTemplate(o.w, "head", nil); err != nil {
			return err
		}
	}
	return o.page.ExecuteTemplate(o.w, name, data)
}

func (o *htmlOutput) Position(a *review.Analysis) error { return o.write("position", a) }

func (o *htmlOutput) End(player *summary.Player, complete bool) error {
	if player != nil && player.Games == 0 {
		player = nil
	}
	return o.write("end", map[string]any{"Player": player, "Complete": complete})
}

// moveView is a move of the page's move list.
type moveView struct {
	*review.Move
	Prefix   string // the move number, where one is due
	Anchor   string // of the move's diagram, if it has one
	Comments []string
}

func (o *htmlOutput) Game(source review.Source, r *review.Report) error {
	moves := viewMoves(r)
	turns := findTurns(moves)
	for _, m := range turns {
		m.Anchor = fmt.Sprintf("game%d-ply%d", o.items+1, m.Ply)
	}
	return o.write("game", map[string]any{
		"Source":  source,
		"Report":  r,
		"Details": details(r),
		"Sides":   []review.Side{r.White, r.Black},
		"Graph":   newGraph(r.Start, moves),
		"Turns":   turns,
		"Intro":   review.Prose(r.Annotated.Comments),
		"Moves":   moves,
		"First":   o.items == 0,
	})
}

func viewMoves(r *review.Report) []moveView {
	moves := make([]moveView, len(r.Moves))
	for i := range moves {
		m := &moves[i]
		m.Move = &r.Moves[i]
		m.Comments = review.Prose(r.Annotated.Moves[i].Comments)
		if m.Position.Turn() == chess.White {
			m.Prefix = fmt.Sprint(m.Number, ".")
		} else if i == 0 || moves[i-1].Symbol() != "" || len(moves[i-1].Comments) > 0 {
			m.Prefix = fmt.Sprint(m.Number, "…")
		}
	}
	return moves
}

// findTurns returns the costliest moves, in the order of play.
func findTurns(moves []moveView) (turns []*moveView) {
	for i := range moves {
		if moves[i].Judgement != "" {
			turns = append(turns, &moves[i])
		}
	}
	slices.SortStableFunc(turns, func(a, b *moveView) int { return cmp.Compare(b.Loss, a.Loss) })
	turns = turns[:min(len(turns), turningPoints)]
	slices.SortFunc(turns, func(a, b *moveView) int { return a.Ply - b.Ply })
	return turns
}

// details returns what is known of the event and the opening.
func details(r *review.Report) (known []string) {
	for _, name := range [...]string{"Event", "Site", "Date"} {
		if value := r.Annotated.Tags.Get(name); strings.Trim(value, "?. ") != "" {
			known = append(known, strings.ReplaceAll(value, ".??", ""))
		}
	}
	if r.Opening != nil {
		known = append(known, r.Opening.String())
	}
	return known
}
