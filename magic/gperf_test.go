package magic

import (
	"debug/elf"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/framchess/fram/magic/internal/scan"
)

// BenchmarkGperf races emitted C against gperf's, with and without its table of lengths. It reports
// the faster of those two for time, and the smaller for size.
func BenchmarkGperf(b *testing.B) {
	for _, name := range []string{"c++", "sql"} {
		p := project{b, b.TempDir()}
		source := string(must(os.ReadFile(filepath.Join("testdata", name+".gperf"))))
		keys := must(KeyFormat{Gperf: true}.Read(strings.NewReader(source)))
		table := must(SearchKeys(b.Context(), keys, Options{Rounds: 4}))
		p.write("ours.c", emitted(table, EmitOptions{Language: "c"}))
		p.write("words.gperf", source)
		p.write("race.c", string(must(os.ReadFile("testdata/race.c"))))
		p.run("gperf -C -m 20 -N plain --output-file plain.c words.gperf",
			"gperf -C -m 20 -l -N lengths --output-file lengths.c words.gperf",
			"gcc -O2 -include string.h -c ours.c plain.c lengths.c",
			"gcc -O2 -o race race.c ours.o plain.o lengths.o")
		for _, percent := range []int{100, 50, 0} {
			b.Run(fmt.Sprintf("%s/%d%%-keywords", name, percent), func(b *testing.B) {
				var ours, plain, lengths float64
				for b.Loop() {
					race := p.command("./race")
					race.Stdin = strings.NewReader(tokens(keys, percent))
					must(fmt.Sscan(string(must(race.Output())), &ours, &plain, &lengths))
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(ours, "ns")
				b.ReportMetric(min(plain, lengths), "gperf-ns")
				b.ReportMetric(p.dataBytes("ours.o"), "bytes")
				b.ReportMetric(min(p.dataBytes("plain.o"), p.dataBytes("lengths.o")), "gperf-bytes")
			})
		}
	}
}

// tokens returns keywords in a random order among other words. Those have the lengths of keywords,
// and letters taken from keywords.
func tokens(keys Keys, percent int) string {
	r := scan.Random(1)
	letters := strings.Join(keys.Strings, "")
	var text []byte
	for range 1 << 16 {
		word := []byte(keys.Strings[r.Below(len(keys.Strings))])
		if r.Below(100) >= percent {
			for i := range word {
				word[i] = letters[r.Below(len(letters))]
			}
		}
		text = append(append(text, canonical(string(word), keys.IgnoreCase && r.Below(2) == 0)...), '\n')
	}
	return string(text)
}

// dataBytes returns the size of an object file's tables and strings.
func (p project) dataBytes(name string) (size float64) {
	object := must(elf.Open(filepath.Join(p.dir, name)))
	defer object.Close()
	for _, section := range object.Sections {
		if strings.HasPrefix(section.Name, ".rodata") || strings.HasPrefix(section.Name, ".data") {
			size += float64(section.Size)
		}
	}
	return size
}
