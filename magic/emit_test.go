package magic

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/framchess/fram/internal/sys/testenv"
	"github.com/framchess/fram/magic/internal/scan"
)

// emitCases returns tables that between them take every branch of the templates.
func emitCases(t *testing.T) []*Table {
	masked := quick()
	masked.PostMask = true
	added := shipped(t, "fold/table.json")
	added.Scheme, added.Entries = FoldAdd, 256*64
	for i := range added.Lookups {
		l := &added.Lookups[i]
		l.Factor, l.Offset = 3, i*64
		for tester := scan.NewTester(FoldAdd.set(added.board(), *l)); !tester.Valid(uint64(l.Multiplier)); {
			l.Multiplier = (l.Multiplier + sweepStep) % (1 << 32)
		}
	}
	tables := []*Table{shipped(t, "fold/table.json"), shipped(t, "magic/split32.json"), must(Search(t.Context(), small, masked)), added}
	for _, k := range []Keys{
		{Keys: []uint64{7, 300, 70000}, Values: []uint64{5, 1 << 40, 0}},
		{Keys: []uint64{7, 1 << 63, 9, 0, 11}, Values: []uint64{5, 6, 5, 6, 5}},
		{Keys: []uint64{7, 8, 9, 1<<64 - 1, 12}, Values: []uint64{5, 1, 2, 3, 4}, MaxBits: 1},
		{Keys: []uint64{7, 8, 90, 1000, 12}, Values: []uint64{5, 1, 2, 3, 4}, Smallest: true},
		{Strings: []string{"a", "b", "c", "d", "if", "Select"}},
		{Strings: awkwardStrings(), IgnoreCase: true},
		{Strings: awkwardStrings()},
	} {
		tables = append(tables, must(SearchKeys(t.Context(), k, quick())))
	}
	return tables
}

// awkwardStrings would end a literal or a comment in some language. The sixth is Select.
func awkwardStrings() []string {
	all := []string{`"`, `\`, "'", "*/", "??/", "Select", "a\nb", "\x00", "`", "{{.}}", "é\u202e\ufeff", "@[", "a_very_LONG_key_with_a_middle"}
	for i := range 40 {
		all = append(all, strings.Repeat("k", i+1))
	}
	return all
}

// project is a folder in which a program is built from emitted code.
type project struct {
	testing.TB
	dir string
}

func (p project) write(name, text string) {
	p.Helper()
	path := filepath.Join(p.dir, name)
	if os.MkdirAll(filepath.Dir(path), 0o777) != nil || os.WriteFile(path, []byte(text), 0o666) != nil {
		p.Fatal("cannot write", path)
	}
}

func (p project) command(line string) *exec.Cmd {
	words := strings.Fields(line)
	if !strings.HasPrefix(words[0], "./") {
		words[0] = testenv.Program(p.TB, words[0])
	}
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = p.dir
	return cmd
}

func (p project) run(lines ...string) {
	p.Helper()
	for _, line := range lines {
		if out, err := p.command(line).CombinedOutput(); err != nil {
			p.Fatalf("%s: %v\n%.3000s", line, err, out)
		}
	}
}

func emitted(table *Table, o EmitOptions) string {
	var code strings.Builder
	if err := table.Emit(&code, o); err != nil {
		panic(err)
	}
	return code.String()
}

// language says how a program uses table @ of each kind.
type language struct {
	name, file, use      string
	slider, number, text string // ATTACKS is what a hemmed-in bishop on square 0 attacks
	folds                string // whether SELECT is found
}

// emit writes the tables, and returns the lines that import them and the conditions that must hold.
func (p project) emit(l language, tables []*Table) (uses string, conditions []string) {
	for i, table := range tables {
		name := fmt.Sprint("t", i)
		fill := strings.NewReplacer("@", name, "ATTACKS", fmt.Sprint(2<<table.board().files)).Replace
		o := EmitOptions{Language: l.name, Name: name, A8: i == 2, Initialiser: i > 0 && table.Hash == nil}
		code := emitted(table, o)
		if o.A8 && !strings.Contains(code, "bit 0, is a4") {
			p.Error("square 0 is not the top left")
		}
		p.write(fill(l.file), code)
		uses += fill(l.use)
		switch {
		case table.Hash == nil:
			conditions = append(conditions, fill(l.slider))
		case table.Hash.Strings == nil:
			conditions = append(conditions, fill(l.number))
		case table.Hash.IgnoreCase:
			conditions = append(conditions, fill(l.text+" && "+l.folds))
		default:
			conditions = append(conditions, fill(l.text+" && !"+l.folds))
		}
	}
	return uses, conditions
}

const strictC = " -O1 -Wall -Wextra -Wshadow -Wconversion -Wmissing-declarations -Werror -pedantic "

// Each language compiles all the tables into one program, which runs their self-tests and asks
// each questions of its own.
func TestEmittedCodeRuns(t *testing.T) {
	if testing.Short() {
		t.Skip("runs four compilers")
	}
	tables := emitCases(t)
	t.Run("c", func(t *testing.T) {
		p := project{t, t.TempDir()}
		uses, conditions := p.emit(language{
			name: "c", file: "@.h", use: "#include \"@.h\"\n#include \"@.h\"\n",
			slider: "@_self_test() && @_bishop_attacks(0, ~0ull) == ATTACKS",
			number: "@_self_test() && @_lookup(7, &v) && v == 5 && !@_lookup(7 + (1ull << 32), &v)",
			text:   `@_self_test() && @_lookup("Selected", 6, &v) && v == 5 && !@_lookup("", 0, &v) && !@_lookup("Selec", 5, &v)`,
			folds:  `@_lookup("SELECT", 6, &v)`,
		}, tables)
		// One file fills the tables, and another reads them.
		uses += "void start(void);\n"
		p.write("start.c", uses+"void start(void) { t1_init_attacks(); t2_init_attacks(); t3_init_attacks(); }\n")
		p.write("main.c", uses+"int main(void) { uint64_t v = 0; start(); return !("+strings.Join(conditions, " &&\n")+"); }\n")
		p.run("gcc -std=c99"+strictC+"-o main main.c start.c", "./main")
		p.run("g++ -std=c++11"+strictC+"-o main -x c++ main.c start.c", "./main")
	})
	t.Run("go", func(t *testing.T) {
		p := project{t, t.TempDir()}
		uses, conditions := p.emit(language{
			name: "go", file: "@/t.go", use: "import \"m/@\"\n",
			slider: "@.SelfTest() && @.BishopAttacks(0, 1<<64-1) == ATTACKS",
			number: "@.SelfTest() && five(@.Lookup(7)) && !found(@.Lookup(7+1<<32))",
			text:   `@.SelfTest() && five(@.Lookup("Select")) && !found(@.Lookup("")) && !found(@.Lookup("Selec"))`,
			folds:  `found(@.Lookup("SELECT"))`,
		}, tables)
		p.write("go.mod", "module m\ngo 1.21\n")
		p.write("main.go", "package main\n"+uses+"func five(v uint64, ok bool) bool { return ok && v == 5 }\n"+
			"func found(_ uint64, ok bool) bool { return ok }\n"+
			"func main() { if !("+strings.Join(conditions, " &&\n")+") { panic(0) } }\n")
		p.run("go vet ./...", "go build -buildvcs=false -o main .", "./main")
	})
	t.Run("rust", func(t *testing.T) {
		p := project{t, t.TempDir()}
		uses, conditions := p.emit(language{
			name: "rust", file: "@.rs", use: "mod @;\n",
			slider: "@::self_test() && @::bishop_attacks(0, !0) == ATTACKS",
			number: "@::self_test() && @::lookup(7) == Some(5) && @::lookup(7 + (1 << 32)).is_none()",
			text:   `@::self_test() && @::lookup("Select") == Some(5) && @::lookup("").is_none() && @::lookup(b"Selec").is_none()`,
			folds:  `(@::lookup("SELECT") == Some(5))`,
		}, tables)
		p.write("main.rs", uses+"#[allow(clippy::nonminimal_bool)]\nfn main() { assert!("+strings.Join(conditions, " &&\n")+"); }\n")
		p.run("clippy-driver --edition 2021 -D warnings -o main main.rs", "./main")
	})
}

// A file that is compiled on its own exports lookup, and its self-test notices exchanged values.
func TestEmittedCStandsAlone(t *testing.T) {
	p := project{t, t.TempDir()}
	table := must(SearchKeys(t.Context(), Keys{Keys: []uint64{2, 3}, Values: []uint64{0x51, 0x52}}, quick()))
	code := emitted(table, EmitOptions{Language: "c"})
	p.write("keys.c", code)
	p.write("main.c", "#include <stdint.h>\nint lookup(uint64_t key, uint64_t *value);\n"+
		"int main(void) { uint64_t v; return !lookup(3, &v) || v != 0x52; }\n")
	p.run("gcc -std=c99"+strictC+"-o main main.c keys.c", "./main")

	p.write("keys.c", strings.NewReplacer("0x51,", "0x52,", "0x52,", "0x51,").Replace(code))
	p.run("gcc -DFRAM_SELF_TEST -o test keys.c")
	if _, failed := errors.AsType[*exec.ExitError](p.command("./test").Run()); !failed {
		t.Error("the self-test passes with two values exchanged")
	}
}

// A table of one key sends every string to that key's entry, so only the comparison can refuse it.
func TestEmittedCComparesEveryByte(t *testing.T) {
	p := project{t, t.TempDir()}
	const letters = "abcdefghijklmnopqrstuvwxyz"
	var includes, checks string
	for _, n := range []int{1, 3, 4, 5, 7, 8, 9, 16, 17, 25} {
		name := fmt.Sprint("t", n)
		table := must(SearchKeys(t.Context(), Keys{Strings: []string{letters[:n]}, IgnoreCase: n%2 == 1}, quick()))
		p.write(name+".h", emitted(table, EmitOptions{Language: "c", Name: name}))
		includes += fmt.Sprintf("#include \"%s.h\"\n", name)
		checks += fmt.Sprintf(" && exact(%s_lookup, %d)", name, n)
	}
	p.write("main.c", includes+`static int exact(int (*lookup)(const char *, size_t, uint64_t *), size_t n) {
	char key[] = "`+letters+`";
	uint64_t v;
	for (size_t i = 0; i < n; i++) {
		key[i]++;
		if (lookup(key, n, &v)) return 0;
		key[i]--;
	}
	return lookup(key, n, &v);
}
int main(void) { return !(1`+checks+"); }\n")
	p.run("gcc -std=c99"+strictC+"-O2 -o main main.c", "./main")
}
