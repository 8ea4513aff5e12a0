package magic_test

import (
	"context"
	"fmt"
	"log"

	"github.com/framchess/fram/magic"
)

func ExampleSearchKeys() {
	// HTTP status codes, and whether to try again.
	keys := magic.Keys{
		Keys:   []uint64{200, 301, 404, 408, 429, 500, 502, 503},
		Values: []uint64{0, 0, 0, 1, 1, 0, 1, 1},
	}
	table, err := magic.SearchKeys(context.Background(), keys, magic.Options{Rounds: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Entries, "entries;", table.Index(429) == table.Index(503), table.Index(429) == table.Index(404))
	// Output: 2 entries; true false
}
