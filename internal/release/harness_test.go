package release

import (
	"bytes"
	"compress/gzip"
	"flag"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/framchess/fram/internal/sys/testenv"
)

// releases are the folders of testdata that record.sh wrote, the oldest first.
var releases = []string{"68ae890", "5bad8d3"}

var binaries = flag.String("binaries", "", "test the commands in this folder instead of building them")

var building sync.Once

func TestMain(m *testing.M) {
	flag.Parse()
	m.Run()
	if built != "" {
		_ = os.RemoveAll(built)
	}
}

// built is the folder of this tree's commands, once a test has needed them.
var built string

func build(t *testing.T) {
	sourceFiles(t) // go test reuses a result unless a file that the test itself looked at has changed
	dir, err := os.MkdirTemp("", "fram-release-")
	check(t, err)
	built = dir
	cmd := exec.Command(testenv.Program(t, "go"), "build", "-buildvcs=false", "-pgo=off", "-o", dir, "./cmd/...")
	cmd.Dir = testenv.Root(t)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
}

// sourceFiles returns the repository's Go files, from its top and with forward slashes.
func sourceFiles(t *testing.T) []string {
	var files []string
	err := fs.WalkDir(os.DirFS(testenv.Root(t)), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (path == ".git" || entry.Name() == "node_modules" || entry.Name() == "testdata"):
			return fs.SkipDir
		case strings.HasSuffix(path, ".go"):
			files = append(files, path)
		}
		return nil
	})
	check(t, err)
	return files
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// folder is a scratch folder, in which commands run.
type folder struct {
	*testing.T
	dir string
}

func scratch(t *testing.T) folder { return folder{t, t.TempDir()} }

// eachRelease runs a test in a copy of the named parts of each release's files, with the inputs.
func eachRelease(t *testing.T, test func(folder), parts ...string) {
	eachOf(t, releases, test, parts...)
}

// sinceSecond is eachRelease for the formats that the first release did not have.
func sinceSecond(t *testing.T, test func(folder), parts ...string) {
	eachOf(t, releases[1:], test, parts...)
}

func eachOf(t *testing.T, names []string, test func(folder), parts ...string) {
	for _, release := range names {
		t.Run(release, func(t *testing.T) {
			f := scratch(t)
			f.copy("testdata", "inputs")
			for _, part := range parts {
				f.copy(filepath.Join("testdata", release), part)
			}
			test(f)
		})
	}
}

func (f folder) copy(from, part string) {
	source := os.DirFS(from)
	err := fs.WalkDir(source, part, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(source, path)
		check(f.T, err)
		name, packed := strings.CutSuffix(path, ".packed")
		if packed {
			data = unpack(f.T, data)
		}
		f.write(name, string(data))
		return nil
	})
	check(f.T, err)
}

func unpack(t *testing.T, packed []byte) []byte {
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	check(t, err)
	data, err := io.ReadAll(reader)
	check(t, err)
	return data
}

func (f folder) path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

func (f folder) read(name string) string {
	f.Helper()
	data, err := os.ReadFile(f.path(name))
	check(f.T, err)
	return string(data)
}

func (f folder) write(name, text string) {
	f.Helper()
	check(f.T, os.MkdirAll(filepath.Dir(f.path(name)), 0o777))
	check(f.T, os.WriteFile(f.path(name), []byte(text), 0o666))
}

// glob returns the names that match, of which there must be some.
func (f folder) glob(pattern string) []string {
	f.Helper()
	names, err := fs.Glob(os.DirFS(f.dir), pattern)
	if err != nil || len(names) == 0 {
		f.Fatalf("no file matches %s: %v", pattern, err)
	}
	return names
}

// command prepares a line of words, followed by arguments that may hold spaces.
func (f folder) command(line string, more ...string) *exec.Cmd {
	dir := *binaries
	if dir == "" {
		building.Do(func() { build(f.T) })
		dir = built
	}
	words := strings.Fields(line)
	cmd := exec.CommandContext(f.Context(), filepath.Join(dir, words[0]), append(words[1:], more...)...)
	cmd.Dir = f.dir
	return cmd
}

type output struct{ stdout, stderr string }

// run runs a command, which must succeed.
func (f folder) run(line string, more ...string) output {
	f.Helper()
	return f.feed("", line, more...)
}

func (f folder) feed(input, line string, more ...string) output {
	f.Helper()
	var stdout, stderr strings.Builder
	cmd := f.command(line, more...)
	cmd.Stdin = strings.NewReader(input)
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	if err := cmd.Run(); err != nil {
		f.Fatalf("%s %s: %v\n%s", line, strings.Join(more, " "), err, &stderr)
	}
	return output{stdout.String(), stderr.String()}
}

func (f folder) mustSay(text string, phrases ...string) {
	f.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			f.Errorf("%q is missing from:\n%.3000s", phrase, text)
		}
	}
}
