package release

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/framchess/fram/internal/sys/testenv"
)

// serve starts the board's server for the rest of the test, and returns its address.
func (f folder) serve() string {
	cmd := f.command("fram serve --addr 127.0.0.1:0 --hash 1 --review-nodes 3000")
	stdout, err := cmd.StdoutPipe()
	check(f.T, err)
	check(f.T, cmd.Start())
	f.Cleanup(func() { _ = cmd.Wait() }) // the test's context has ended by then
	address, err := bufio.NewReader(stdout).ReadString('\n')
	check(f.T, err)
	return strings.TrimSpace(address)
}

func (f folder) body(response *http.Response, err error) string {
	f.Helper()
	check(f.T, err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	check(f.T, err)
	return string(body)
}

func TestWebCalls(t *testing.T) {
	var pins []struct {
		Call    string
		Request json.RawMessage
		Text    string // sent as it is, in place of a request
		Status  int
		Reply   json.RawMessage // the last line, as a pattern for losses
	}
	text, err := os.ReadFile("testdata/calls.json")
	check(t, err)
	check(t, json.Unmarshal(text, &pins))

	f := scratch(t)
	address := f.serve()
	for _, pin := range pins {
		request := strings.NewReader(cmp.Or(pin.Text, string(pin.Request)))
		response, err := http.Post(address+"api/"+pin.Call, "application/json", request)
		lines := strings.Split(strings.TrimSpace(f.body(response, err)), "\n")
		if response.StatusCode != cmp.Or(pin.Status, http.StatusOK) {
			t.Errorf("%s: %s: %s", pin.Call, response.Status, lines)
			continue
		}
		f.mustKeep(pin.Call, string(pin.Reply), lines[len(lines)-1])
	}
}

// Later releases keep games in a database, which the page's own tests open: see ui/test/released.mjs.
func TestBrowserStorage(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	eachOf(t, releases[:1], func(f folder) {
		var stored map[string]string
		check(f.T, json.Unmarshal([]byte(f.read("browser.json")), &stored))
		address := f.serve()

		page, kept := f.openPage(address, stored)
		f.mustSay(page,
			"color-scheme: dark",
			`data-fen="r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4"`,
			"Zoë", "An early sortie", "allows Qxf7#", "92%")
		// The page copies the games into its library, and must leave the originals as they are.
		for key := range stored {
			f.mustKeep(key, `{"value":`+strings.SplitN(stored[key], `"value":`, 2)[1], kept[key])
		}

		stored["fram.mode"] = strings.Replace(stored["fram.mode"], "analyse", "play", 1)
		page, kept = f.openPage(address, stored)
		f.mustSay(page, `data-fen="rnbqkbnr/1p1ppppp/p7/2p5/4P3/2N5/PPPP1PPP/R1BQKBNR w KQkq - 0 3"`, "RedQueen", "3:0")
		f.mustKeep("fram.match", `{"value":`+strings.SplitN(stored["fram.match"], `"value":`, 2)[1], kept["fram.match"])
	}, "browser.json")
}

// storageScript fills the storage before the page starts, and copies it into the document afterwards.
// Its requests hold virtual time still while the page waits for its database.
const storageScript = `<script>
Object.assign(localStorage, %s);
setInterval(() => (document.documentElement.dataset.storage = JSON.stringify(localStorage)), 200);
(async () => {
  for (let i = 0; i < 3000 && !document.querySelector(".chessboard"); i++) await (await fetch("icon.svg")).text();
})();
</script>`

// openPage has Chromium load the board with the given storage. It returns the document and the storage then.
func (f folder) openPage(address string, storage map[string]string) (page string, kept map[string]string) {
	seed, err := json.Marshal(storage)
	check(f.T, err)
	index := strings.Replace(f.body(http.Get(address)), "<script", fmt.Sprintf(storageScript, seed)+"<script", 1)
	target, err := url.Parse(address)
	check(f.T, err)
	mux := http.NewServeMux()
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, index) })
	mux.Handle("/", httputil.NewSingleHostReverseProxy(target))
	proxy := httptest.NewServer(mux)
	defer proxy.Close()

	// Virtual time stands still while a request is under way, so a loaded machine changes nothing.
	ctx, cancel := context.WithTimeout(f.Context(), 3*time.Minute)
	defer cancel()
	document, err := exec.CommandContext(ctx, testenv.Program(f.T, "chromium"),
		"--headless", "--no-sandbox", "--disable-gpu", "--no-first-run", "--user-data-dir="+f.TempDir(),
		"--disable-background-networking", "--disable-component-update",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		"--virtual-time-budget=3000", "--dump-dom", proxy.URL).Output()
	check(f.T, err)

	before, rest, _ := strings.Cut(string(document), ` data-storage="`)
	attribute, rest, _ := strings.Cut(rest, `"`)
	check(f.T, json.Unmarshal([]byte(html.UnescapeString(attribute)), &kept))
	// What is stored must not pass for what is shown.
	return strings.Replace(before+rest, string(seed), "", 1), kept
}
