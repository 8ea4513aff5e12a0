package engine

import (
	"fmt"

	"github.com/framchess/fram/internal/search"
	"github.com/framchess/fram/syzygy"
)

// openTables refuses a path only if it gives no table at all. Otherwise it names what is wrong and
// uses the rest.
func (e *Engine) openTables(path string) error {
	if path == "" {
		e.closeTables()
		return nil
	}
	tables, err := syzygy.Open(path)
	wdl, dtz := tables.Count()
	if err != nil && wdl == 0 {
		_ = tables.Close()
		return err
	}
	if err != nil {
		e.say(err.Error())
	}
	e.closeTables()
	e.tables = tables
	e.say(fmt.Sprintf("found %d WDL and %d DTZ tables of up to %d pieces", wdl, dtz, tables.MaxPieces()))
	return nil
}

func (e *Engine) closeTables() {
	if e.tables != nil {
		_ = e.tables.Close() // they were only read
		e.tables, e.tableDamage = nil, ""
	}
}

func (e *Engine) tablebases() search.Tablebases {
	if e.tables == nil {
		return search.Tablebases{Guided: true}
	}
	return search.Tablebases{
		Tables:           e.tables,
		MaxPieces:        min(e.probeLimit, e.tables.MaxPieces()),
		MinDepth:         e.probeDepth,
		IgnoreFiftyMoves: !e.fiftyMoveRule,
		Guided:           true,
	}
}

// reportTableDamage tells once of the tables that probing has found to be damaged.
func (e *Engine) reportTableDamage() {
	if e.tables == nil {
		return
	}
	if err := e.tables.Err(); err != nil && err.Error() != e.tableDamage {
		e.tableDamage = err.Error()
		e.say(e.tableDamage)
	}
}
