package release

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/framchess/fram/magic"
)

func (f folder) table(name string) *magic.Table {
	f.Helper()
	table, err := magic.ReadTable(strings.NewReader(f.read(name)))
	check(f.T, err)
	check(f.T, table.Verify())
	return table
}

func (f folder) tableText(table *magic.Table) string {
	f.Helper()
	var text strings.Builder
	check(f.T, table.Write(&text))
	return text.String()
}

func TestTables(t *testing.T) {
	schemes := []magic.Scheme{
		magic.White, magic.Black, magic.WhiteSplit, magic.BlackSplit, magic.FoldXor, magic.FoldAdd,
		magic.Keys32, magic.Keys64, magic.TwoLevel,
	}
	eachRelease(t, func(f folder) {
		for _, scheme := range schemes {
			name := "tables/" + string(scheme) + ".json"
			table := f.table(name)
			if table.Scheme != scheme {
				f.Errorf("%s has the scheme %s", name, table.Scheme)
			}
			f.mustKeep(name, f.read(name), f.tableText(table))
			f.run("fram-magic verify", name)
			f.mustSay(f.run("fram-magic emit --lang go", name).stdout, "package magics")
			if table.Hash != nil {
				f.mustHashKeys(table)
			}
		}
	}, "tables")
}

func TestTablesOfVersion2(t *testing.T) {
	sinceSecond(t, func(f folder) {
		for name, keys := range map[string]string{
			"tables/smallest.json": "inputs/keys.csv",
			"tables/words.json":    "inputs/words.csv --ignore-case",
		} {
			f.mustKeep(name, f.read(name), f.tableText(f.table(name)))
			f.run("fram-magic verify --keys "+keys, name)
			f.mustSay(f.run("fram-magic emit --lang go", name).stdout, "func Lookup(")
		}
	}, "tables")
}

// mustHashKeys checks a table against the keys that it was made from, whose values all differ.
func (f folder) mustHashKeys(table *magic.Table) {
	rows := "key,value\n"
	slots := map[int]bool{}
	for i, key := range table.Hash.Keys {
		rows += fmt.Sprintf("%d,%d\n", key, table.Hash.Values[i])
		slots[table.Index(uint64(key))] = true
	}
	f.mustSay(rows, strings.Fields(f.read("inputs/keys.csv"))...)
	if len(slots) != len(table.Hash.Keys) {
		f.Errorf("%s: %d keys share %d slots", table.Scheme, len(table.Hash.Keys), len(slots))
	}
}

func TestStoreResumes(t *testing.T) {
	eachRelease(t, func(f folder) {
		f.mustSearchOn("stores/shard0", "chess --board 4x4 --shard 0/2 --passes 1")
	}, "stores")
}

func TestStoreWithFactorsResumes(t *testing.T) {
	sinceSecond(t, func(f folder) {
		f.mustSearchOn("progress/fold-add", "fold --add --passes 1")
	}, "progress")
}

func TestKeySearchResumes(t *testing.T) {
	sinceSecond(t, func(f folder) {
		f.mustSearchOn("progress/keys", "keys inputs/keys.csv")
	}, "progress")
}

// mustSearchOn repeats the search that wrote stem.json, which must keep that table or find a shorter one.
func (f folder) mustSearchOn(stem, search string) {
	f.Helper()
	// The store is found by a name made from the problem, the shard and the output.
	store := f.glob(stem + ".*.store")[0]
	before := f.table(stem + ".json")
	out := f.run("fram-magic " + search + " --seed 99 --rounds 1 --threads 1 --device cpu -o " + stem + ".json")
	f.mustSay(out.stderr, "resuming from", path.Base(store))

	// Another seed finds other multipliers, so the old ones can only have come from the store.
	after := f.table(stem + ".json")
	if after.Entries >= before.Entries {
		before.Command = after.Command
		f.mustKeep("the best table", f.tableText(before), f.tableText(after))
	}
}

func TestStoresMerge(t *testing.T) {
	eachRelease(t, func(f folder) {
		// The stores hold no table with post-masks, so it must be packed from their candidates.
		f.run("fram-magic merge --post-mask --passes 2 --threads 1 -o merged.json", f.glob("stores/*.store")...)
		merged := f.table("merged.json")
		if !merged.PostMask || len(merged.Lookups) != 32 || merged.Entries >= f.table("stores/shard0.json").Entries {
			f.Errorf("merged into:\n%s", f.read("merged.json"))
		}
	}, "stores")
}

func TestCountsMerge(t *testing.T) {
	eachRelease(t, func(f folder) {
		for _, kind := range []string{"count", "sparse"} {
			f.run("fram-magic merge -o merged.json", f.glob("counts/"+kind+"[01].json")...)
			f.mustKeep(kind, f.read("counts/"+kind+".json"), f.read("merged.json"))
		}

		// One shard from then and one from now make the same whole.
		f.run("fram-magic sparse a1:diagonal --device cpu --ones 5 --list 20 --shard 1/2 -o new.json")
		f.run("fram-magic merge counts/sparse0.json new.json -o merged.json")
		f.mustKeep("old and new", f.read("counts/sparse.json"), f.read("merged.json"))
	}, "counts")
}

func TestCountResumes(t *testing.T) {
	sinceSecond(t, func(f folder) {
		out := f.run("fram-magic count a1:diagonal --device cpu --threads 1 --shard 3/16 -o progress/count.json")
		f.mustSay(out.stderr, "resuming from")
		f.mustKeep("the count", f.read("progress/whole.json"), f.read("progress/count.json"))
	}, "progress")
}
