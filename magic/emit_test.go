package magic

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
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
	} {
		tables = append(tables, must(SearchKeys(t.Context(), k, quick())))
	}
	return tables
}

// Each language compiles all the tables into one program, which runs their self-tests and asks
// each a question of its own.
func TestEmittedCodeRuns(t *testing.T) {
	if testing.Short() {
		t.Skip("runs three compilers")
	}
	tables := emitCases(t)
	for _, l := range []struct {
		language, compiler, file, main string
		head, slider, key, tail        string
		build                          []string
	}{
		{"c", "gcc", "t%d.h", "main.c", "#include \"t%[1]d.h\"\n",
			"INIT if (!t%[1]d_self_test() || t%[1]d_bishop_attacks(0, ~0ull) != %[2]d) return 1;\n",
			"if (!t%[1]d_self_test() || !t%[1]d_lookup(7, &v) || v != 5 || t%[1]d_lookup(7 + (1ull << 32), &v)) return 1;\n",
			"int main(void) { uint64_t v;\n%s return 0; }\n", []string{"-std=c99", "-Wall", "-Wextra", "-Werror", "-pedantic", "-o", "main", "main.c"}},
		{"go", "go", "t%d/t.go", "main.go", "import \"m/t%d\"\n",
			"if !t%[1]d.SelfTest() || t%[1]d.BishopAttacks(0, 1<<64-1) != %[2]d { panic(%[1]d) }\n",
			"if v, ok := t%[1]d.Lookup(7); !ok || v != 5 || !t%[1]d.SelfTest() { panic(%[1]d) }\n",
			"func main() {\n%s}\n", []string{"build", "-buildvcs=false", "-o", "main", "."}},
		{"rust", "rustc", "t%d.rs", "main.rs", "#[allow(dead_code)] mod t%d;\n",
			"assert!(t%[1]d::self_test() && t%[1]d::bishop_attacks(0, !0) == %[2]d);\n",
			"assert!(t%[1]d::self_test() && t%[1]d::lookup(7) == Some(5) && t%[1]d::lookup(7 + (1 << 32)).is_none());\n",
			"fn main() {\n%s}\n", []string{"--edition", "2021", "-D", "warnings", "-o", "main", "main.rs"}},
	} {
		t.Run(l.language, func(t *testing.T) {
			compiler, dir := testenv.Program(t, l.compiler), t.TempDir()
			write := func(name string, text []byte) {
				path := filepath.Join(dir, name)
				if os.MkdirAll(filepath.Dir(path), 0o777) != nil || os.WriteFile(path, text, 0o666) != nil {
					t.Fatal("cannot write", path)
				}
			}
			var head, body []byte
			if l.language == "go" {
				write("go.mod", []byte("module m\ngo 1.21\n"))
				head = []byte("package main\n")
			}
			for i, table := range tables {
				o := EmitOptions{Language: l.language, Name: fmt.Sprint("t", i), A8: i == 2, Initialiser: i > 0 && table.Hash == nil}
				var code bytes.Buffer
				if err := table.Emit(&code, o); err != nil {
					t.Fatal(err)
				}
				if o.A8 && !bytes.Contains(code.Bytes(), []byte("bit 0, is a4")) {
					t.Error("square 0 is not the top left")
				}
				write(fmt.Sprintf(l.file, i), code.Bytes())
				head = fmt.Appendf(head, l.head, i)
				if table.Hash != nil {
					body = fmt.Appendf(body, l.key, i)
					continue
				}
				var initialise []byte
				if o.Initialiser {
					initialise = fmt.Appendf(nil, "t%d_init_attacks();", i)
				}
				body = append(body, bytes.Replace(fmt.Appendf(nil, l.slider, i, 2<<table.board().files), []byte("INIT"), initialise, 1)...)
			}
			write(l.main, fmt.Appendf(head, l.tail, body))
			for _, cmd := range []*exec.Cmd{exec.Command(compiler, l.build...), exec.Command(filepath.Join(dir, "main"))} {
				cmd.Dir = dir
				if out, err := cmd.CombinedOutput(); err != nil {
					t.Fatalf("%s: %v\n%.2000s", cmd, err, out)
				}
			}
		})
	}
}
