package web

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
)

// newServer allows one search at a time.
func newServer(t *testing.T) *Server {
	t.Helper()
	s, err := New(Config{NewEngine: engine.New, Searches: 1, Hosts: []string{"board.test"}, ReviewNodes: 2000})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

// encode leaves a string as it is, and writes anything else as JSON.
func encode(t *testing.T, body any) io.Reader {
	t.Helper()
	if text, ok := body.(string); ok {
		return strings.NewReader(text)
	}
	text, err := json.Marshal(body)
	if err != nil {
		t.Fatal(err)
	}
	return strings.NewReader(string(text))
}

func answer(s *Server, r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	return w
}

func post(t *testing.T, s *Server, name string, body any) *httptest.ResponseRecorder {
	t.Helper()
	return answer(s, httptest.NewRequest("POST", "http://localhost/api/"+name, encode(t, body)))
}

// ask makes a call that must succeed, and returns the last value that it sends.
func ask[Out any](t *testing.T, s *Server, name string, body any) (out Out) {
	t.Helper()
	w := post(t, s, name, body)
	lines := strings.Split(strings.TrimSpace(w.Body.String()), "\n")
	last := lines[len(lines)-1]
	if w.Code != http.StatusOK || strings.HasPrefix(last, `{"error"`) {
		t.Fatalf("%s: status %d, %s", name, w.Code, last)
	}
	if err := json.Unmarshal([]byte(last), &out); err != nil {
		t.Fatal(err)
	}
	return out
}

func TestServesOnlyThePage(t *testing.T) {
	s := newServer(t)
	for path, want := range map[string]string{
		"/": "text/html", "/app.js": "text/javascript", "/app.css": "text/css", "/pieces.svg": "image/svg+xml", "/NOTICES.txt": "text/plain",
	} {
		w := answer(s, httptest.NewRequest("GET", "http://localhost"+path, nil))
		if got := w.Header().Get("Content-Type"); w.Code != http.StatusOK || !strings.HasPrefix(got, want) {
			t.Errorf("%s: status %d, type %q", path, w.Code, got)
		}
		if w.Header().Get("Content-Security-Policy") == "" {
			t.Errorf("%s has no content policy", path)
		}
	}
	// Each of these names a file in or above the working directory.
	for _, path := range []string{"/server.go", "/ui/package.json", "/../server.go", "/%2e%2e/server.go", "/static/app.js"} {
		if w := answer(s, httptest.NewRequest("GET", "http://localhost"+path, nil)); w.Code == http.StatusOK {
			t.Errorf("%s was served", path)
		}
	}
}

func TestHostAndOrigin(t *testing.T) {
	s := newServer(t)
	for _, c := range []struct {
		host, header, value string
		allowed             bool
	}{
		{"127.0.0.1:8080", "Origin", "http://127.0.0.1:8080", true},
		{"[::1]:8080", "Sec-Fetch-Site", "same-origin", true},
		{"[::1]", "Accept", "*/*", true},
		{"LocalHost:8080", "Accept", "*/*", true},
		{"board.test", "Origin", "http://board.test", true},
		{"other.test:8080", "Origin", "http://other.test:8080", false},
		{"localhost.other.test", "Accept", "*/*", false},
		{"127.0.0.1.other.test", "Accept", "*/*", false},
		{"", "Accept", "*/*", false},
		{"localhost:8080", "Origin", "http://other.test", false},
		{"localhost:8080", "Origin", "http://localhost:8081", false},
		{"localhost:8080", "Origin", "null", false},
		{"localhost:8080", "Sec-Fetch-Site", "same-site", false},
	} {
		r := httptest.NewRequest("POST", "/api/about", strings.NewReader("{}"))
		r.Host = c.host
		r.Header.Set(c.header, c.value)
		if code := answer(s, r).Code; code != map[bool]int{true: http.StatusOK, false: http.StatusForbidden}[c.allowed] {
			t.Errorf("%+v: status %d", c, code)
		}
	}
}

func TestBadRequests(t *testing.T) {
	s := newServer(t)
	const start = `"fen":"` + chess.StartFEN + `"`
	const root = `{"nodes":[{` + start + `}`
	for _, c := range []struct {
		name, body string
		status     int
		want       string
	}{
		{"position", `{`, 400, "malformed request"},
		{"position", `{}`, 400, "FEN"},
		{"position", `{` + start + `,"moves":["e2e4","e2e4"]}`, 400, "ply 2"},
		{"position", `{` + start + `,"moves":[` + strings.Repeat(`"0000",`, maxPlies) + `"0000"]}`, 413, "10000 plies"},
		{"position", strings.Repeat(" ", maxRequest+1), 413, "4 MiB"},
		{"start", `{"chess960":true,"number":960}`, 400, "960"},
		{"move", `{` + start + `,"profile":"Nobody"}`, 400, "Profile"},
		{"move", `{` + start + `,"profile":"Fram","level":21}`, 400, "Skill Level"},
		{"move", `{"fen":"7k/5Q2/6K1/8/8/8/8/8 b - - 0 1","profile":"Fram"}`, 400, "over"},
		{"analyse", `{` + start + `,"lines":6}`, 400, "from 1 to 5"},
		{"export", `{}`, 400, "no starting position"},
		{"export", root + `,{"parent":1}]}`, 400, "parent"},
		{"export", root + `,{"uci":"e2e5"}]}`, 400, "illegal move"},
		{"review", root + `]}`, 400, "no moves"},
		{"review", root + `,{"uci":"e2e4"},{"uci":"e3e4"}]}`, 400, "illegal move"},
		{"retry", `{` + start + `,"move":"a1a8"}`, 400, "illegal move"},
		{"import", "", 400, "neither"},
		{"import", "\x1f\x8b\x08\x00", 400, "damaged"},
		{"import", "PK\x03\x04", 400, "unpack it first"},
		{"import", "rnbqkbnr/pppppppp/8/8/4P", 400, "FEN"},
		{"import", "rnbqkbnr/ppp", 400, "FEN"},
		{"draw", `{` + start + `,"side":"green"}`, 400, "green"},
		{"import", "8/8/8/8/8/8/8 w - - 0 1", 400, "FEN"},
		{"import", "1. e4 e5\n2. Ke3 *", 400, "line 2"},
		{"import", "[Variant \"Atomic\"]\n\n1. e4 *", 400, "variant"},
		{"import", "1. e4 " + strings.Repeat("(1. d4 ", 101) + strings.Repeat(")", 101), 413, "100 deep"},
		{"import", "1. e4 " + strings.Repeat("(1. d4) ", maxPlies), 413, "10000 plies"},
		{"import", "1. e4 {" + strings.Repeat("word ", maxGameText/4) + "}", 413, "1 MiB"},
		{"import", strings.Repeat(" ", maxUpload+1), 413, "16 MiB"},
		{"import?game=2", "1. e4 *", 400, "no game 2"},
		{"import?game=x.pgn", "1. e4 *", 400, "number"},
	} {
		if w := post(t, s, c.name, c.body); w.Code != c.status || !strings.Contains(w.Body.String(), c.want) {
			t.Errorf("%s %.80q: status %d, %.200s; want %d and %q", c.name, c.body, w.Code, w.Body, c.status, c.want)
		}
	}

	unsized := io.MultiReader(strings.NewReader(strings.Repeat(" ", maxRequest+1)))
	if w := answer(s, httptest.NewRequest("POST", "http://localhost/api/position", unsized)); w.Code != 413 {
		t.Errorf("a long body of unstated size: status %d", w.Code)
	}
}

func TestSearchesAreCappedAndStopped(t *testing.T) {
	s := newServer(t)
	s.engines.patience = time.Millisecond
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	served := make(chan error, 1)
	go func() { served <- s.Serve(ctx, listener) }()

	endless := analyseRequest{history: history{FEN: chess.StartFEN}, Lines: 1}
	begin := func() io.Closer {
		response, err := http.Post("http://"+listener.Addr().String()+"/api/analyse", "", encode(t, endless))
		if err != nil {
			t.Fatal(err)
		}
		if line, err := bufio.NewReader(response.Body).ReadString('\n'); !strings.Contains(line, `"done":false`) {
			t.Fatalf("the analysis began with %q, %v", line, err)
		}
		return response.Body
	}
	awaitIdle := func(after string) {
		patient, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		if s.engines.With(patient, func(*worker) error { return nil }) != nil {
			t.Fatal("the search went on after", after)
		}
	}

	tab := begin()
	if w := post(t, s, "analyse", endless); w.Code != http.StatusServiceUnavailable || !strings.Contains(w.Body.String(), "busy") {
		t.Errorf("a second search: status %d, %s", w.Code, w.Body)
	}
	tab.Close()
	awaitIdle("its client left")

	defer begin().Close()
	interrupt()
	if err := <-served; err != nil {
		t.Error(err)
	}
	awaitIdle("the server stopped")
}
