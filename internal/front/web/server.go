// Package web serves the board in a browser: one embedded page, and the JSON calls behind it.
//
// The page keeps the games and the server keeps the rules. Every call carries all that it needs, so
// the server holds nothing between calls but warm engines.
package web

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/review"
)

// The page, built from ui by `npm run build`.
//
//go:embed static
var static embed.FS

// The board library positions pieces with style attributes; nothing else may be inline.
const contentPolicy = "default-src 'self'; style-src-attr 'unsafe-inline'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// Config says how a Server searches and whom it answers.
type Config struct {
	NewEngine func() (*engine.Engine, error)
	Searches  int      // how many may run at once
	Hosts     []string // names to answer to, besides localhost and IP addresses
	Version   string

	// ReviewNodes is the search of each position in a review. Zero means the default.
	ReviewNodes uint64
}

// Server is an http.Handler for the page and its calls.
type Server struct {
	hosts   []string
	about   about
	engines *engines
	handler http.Handler

	reviewNodes uint64
}

// New returns a server, or the error from opening its first engine.
func New(config Config) (*Server, error) {
	if config.Searches < 1 {
		return nil, errors.New("the server must be allowed at least one search")
	}
	files, err := fs.Sub(static, "static")
	if err != nil {
		return nil, err
	}
	engines, err := newEngines(config)
	if err != nil {
		return nil, err
	}
	s := &Server{
		hosts:       config.Hosts,
		engines:     engines,
		reviewNodes: cmp.Or(config.ReviewNodes, review.DefaultNodes),
	}
	err = engines.With(context.Background(), func(w *worker) error {
		s.about = describe(w.Engine, config.Version)
		return nil
	})
	if err != nil {
		return nil, err
	}

	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	mux.Handle("POST /api/about", call(func(context.Context, struct{}) (about, error) { return s.about, nil }))
	mux.Handle("POST /api/start", call(start))
	mux.Handle("POST /api/position", call(inspect))
	mux.Handle("POST /api/move", call(s.move))
	mux.Handle("POST /api/analyse", stream(s.analyse))
	mux.Handle("POST /api/explain", call(explain))
	mux.HandleFunc("POST /api/import", serveImport)
	mux.Handle("POST /api/export", call(export))
	mux.Handle("POST /api/review", stream(s.review))
	mux.Handle("POST /api/retry", call(s.retry))
	mux.Handle("POST /api/draw", call(s.draw))
	s.handler = http.NewCrossOriginProtection().Handler(mux)
	return s, nil
}

// Close frees the engines. No request may be under way.
func (s *Server) Close() { s.engines.Close() }

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Security-Policy", contentPolicy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
	w.Header().Set("Referrer-Policy", "same-origin")
	w.Header().Set("Cache-Control", "no-cache")
	host := hostName(r.Host)
	if !s.answersTo(host) {
		const refusal = "Fram does not answer to the name %q. Use its IP address, or start it with --allow-host."
		http.Error(w, fmt.Sprintf(refusal, host), http.StatusForbidden)
		return
	}
	s.handler.ServeHTTP(w, r)
}

func hostName(header string) string {
	if host, _, err := net.SplitHostPort(header); err == nil {
		return host
	}
	return strings.Trim(header, "[]")
}

// answersTo defeats DNS rebinding, in which another site points a name of its own at this server. No
// site can do that with an IP address or with localhost.
func (s *Server) answersTo(host string) bool {
	if _, err := netip.ParseAddr(host); err == nil {
		return true
	}
	same := func(name string) bool { return strings.EqualFold(name, host) }
	return same("localhost") || slices.ContainsFunc(s.hosts, same)
}

// Serve answers requests until ctx ends, which also stops every search.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:           s,
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	// Browsers hold spare connections open, which Shutdown would wait for.
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	if err := server.Shutdown(grace); err != nil {
		return server.Close()
	}
	return nil
}
