package syzygy

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/sys/testenv"
)

func readTable(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(testenv.Shared(t, "data/syzygy/3-4/"+name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func folderOf(t *testing.T, files map[string][]byte) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "my tables")
	err := os.Mkdir(folder, 0o700)
	for name, data := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), data, 0o600))
	}
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestBadFilesAreNamedAndTheRestServe(t *testing.T) {
	rook, pawn := readTable(t, "KRvK.rtbw"), readTable(t, "KPvK.rtbw")
	bad := map[string][]byte{
		"KPvK.rtbw": pawn[:len(pawn)-64], "KPvK.rtbz": pawn, "KQvK.rtbw": rook, "KBvK.rtbw": nil,
		"KNvK.rtbw": []byte("<html>Not found</html>"), "KRvK (1).rtbw": rook,
	}
	missing, empty := filepath.Join(t.TempDir(), "absent"), t.TempDir()
	good := folderOf(t, map[string][]byte{"KRvK.RTBW": rook, "._KRvK.rtbw": nil, "README": nil, "KRvKN.rtbw": readTable(t, "KRvKN.rtbw")})
	tables, err := Open(strings.Join([]string{folderOf(t, bad), missing, "", empty, good, good}, string(filepath.ListSeparator)))
	if !errors.Is(err, ErrCorrupt) || !errors.Is(err, fs.ErrNotExist) || strings.Count(err.Error(), "\n") != len(bad)+2 {
		t.Fatal(err)
	}
	names := []string{missing, empty, "need KNvK.rtbw:"}
	for name := range bad {
		names = append(names, name+":")
	}
	for _, name := range names {
		if !strings.Contains(err.Error(), name) {
			t.Errorf("no word of %s in:\n%v", name, err)
		}
	}
	p := chess.MustParseFEN("8/8/8/4k3/8/8/8/R3K3 w - -")
	if result, _ := tables.WDL(&p); result != Win {
		t.Errorf("got %v", result)
	}
	if err := tables.Close(); err != nil {
		t.Error(err)
	}
	if _, ok := tables.WDL(&p); ok {
		t.Error("closed tables answered")
	}
}

func TestFileShrinksWhileOpen(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let a mapped file shrink")
	}
	folder := folderOf(t, map[string][]byte{"KPvK.rtbw": readTable(t, "KPvK.rtbw")})
	tables, err := Open(folder)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(filepath.Join(folder, "KPvK.rtbw"), 0); err != nil {
		t.Fatal(err)
	}
	defer tables.Close()
	p := chess.MustParseFEN("7k/8/8/8/8/8/P7/K7 w - -")
	if _, ok := tables.WDL(&p); ok || !errors.Is(tables.Err(), ErrCorrupt) || !strings.Contains(tables.Err().Error(), "KPvK.rtbw") {
		t.Errorf("answered: %v; error: %v", ok, tables.Err())
	}
}

func TestRandomDamageNeverCrashes(t *testing.T) {
	tables := open(t, sharedFolders(t))
	random := rand.New(rand.NewPCG(9, 10))
	rounds := 150
	if testing.Short() {
		rounds = 15
	}
	refused, caught := 0, 0
	for _, name := range []string{"KRvK", "KPvK", "KNNvK", "KPPvK", "KPvKP"} {
		for kind, known := range tables.byMaterial {
			m := named(name)
			whole := known[m]
			for range rounds {
				broken := &table{kind: fileKind(kind), data: slices.Clone(whole.data)}
				reach := min(len(broken.data), 16<<random.IntN(16))
				for range 1 + reach/200 {
					broken.data[random.IntN(reach)] = byte(random.Uint32())
				}
				if broken.parse(m) != nil {
					refused++
					continue
				}
				known[m], known[m.swapped()] = broken, broken
				for range 10 {
					p := randomPosition(random, m)
					tables.DTZ(&p)
				}
				if broken.damaged.Load() {
					caught++
				}
			}
			known[m], known[m.swapped()] = whole, whole
		}
	}
	for _, file := range tables.files {
		file.damaged.Store(false) // a wrong result can send a probe to the wrong list of a good file
	}
	if refused == 0 || caught == 0 && !testing.Short() {
		t.Errorf("%d files were refused and %d found out later", refused, caught)
	}
}
