package release

import (
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/framchess/fram/internal/sys/testenv"
)

const module = "github.com/framchess/fram/"

// rows are those of docs/architecture.md. A package belongs to the longest folder here that holds it,
// and may import from its own row and those above.
var rows = [][]string{
	{"internal/sys", "internal/cli"},
	{"magic"},
	{"bitboard", "attack", "internal/zobrist"},
	{"chess"},
	{"pgn", "epd", "polyglot", "syzygy", "eco", "diagram", "uci"},
	{"internal/cli/input"},
	{"internal/eval"},
	{"internal/search"},
	{"engine"},
	{"internal/review"},
	{"internal/front"},
	{"internal/learn"},
	{"cmd", "examples", "internal/release"},
}

// rowOf returns -1 for a package in no row.
func rowOf(pkg string) int {
	row, longest := -1, 0
	for i, folders := range rows {
		for _, folder := range folders {
			if strings.HasPrefix(pkg+"/", folder+"/") && len(folder) > longest {
				row, longest = i, len(folder)
			}
		}
	}
	return row
}

// imports returns what each package imports, under any build tags and outside its tests.
func imports(t *testing.T) map[string][]string {
	graph := map[string][]string{}
	for _, name := range sourceFiles(t) {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(testenv.Root(t), name), nil, parser.ImportsOnly)
		check(t, err)
		list := graph[path.Dir(name)]
		for _, spec := range file.Imports {
			list = append(list, strings.Trim(spec.Path.Value, `"`))
		}
		graph[path.Dir(name)] = list
	}
	return graph
}

func TestImportsPointUp(t *testing.T) {
	for pkg, list := range imports(t) {
		if rowOf(pkg) < 0 {
			t.Errorf("%s is in no row; give it one here and in docs/architecture.md", pkg)
			continue
		}
		for _, imported := range list {
			if ours, ok := strings.CutPrefix(imported, module); ok && rowOf(ours) > rowOf(pkg) {
				t.Errorf("%s imports %s, from a row below its own", pkg, ours)
			}
		}
	}
}

// The CUDA loader links a program to the C library, and the engine must run without one.
func TestEngineDoesNotLoadCUDA(t *testing.T) {
	graph := imports(t)
	seen := map[string]bool{}
	var visit func(pkg, chain string)
	visit = func(pkg, chain string) {
		if seen[pkg] {
			return
		}
		seen[pkg] = true
		if strings.Contains(pkg, "purego") {
			t.Errorf("%s > %s", chain, pkg)
		}
		for _, imported := range graph[pkg] {
			visit(strings.TrimPrefix(imported, module), chain+" > "+pkg)
		}
	}
	visit("cmd/fram", "fram")
	if !seen["chess"] {
		t.Error("the walk did not reach chess")
	}
}

func TestFewInternalFolders(t *testing.T) {
	entries, err := os.ReadDir(filepath.Join(testenv.Root(t), "internal"))
	check(t, err)
	if len(entries) > 10 {
		t.Errorf("internal has %d entries, and should have at most 10", len(entries))
	}
}

func TestArchitectureNamesEveryRow(t *testing.T) {
	f := folder{t, testenv.Root(t)}
	_, rest, _ := strings.Cut(f.read("docs/architecture.md"), "|---|---|\n")
	table, _, _ := strings.Cut(rest, "\n\n")
	lines := strings.Split(table, "\n")
	if len(lines) != len(rows) {
		t.Fatalf("the table has %d rows, want %d", len(lines), len(rows))
	}
	for i, folders := range rows {
		for _, name := range folders {
			if _, err := os.Stat(f.path(name)); err == nil {
				f.mustSay(lines[i], "`"+name+"`")
			}
		}
	}
}
