package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/framchess/fram/pgn"
)

const (
	maxRequest = 4 << 20

	// A reader that stalls for this long is dropped, so that it cannot hold an engine.
	writeTimeout = 30 * time.Second
)

// failure is the reply to a call that failed, or the last line of a stream that did.
type failure struct {
	Error     string `json:"error"`
	Temporary bool   `json:"temporary,omitempty"` // the same call may succeed later
}

// call serves a function from one JSON value to another.
func call[In, Out any](f func(context.Context, In) (Out, error)) http.Handler {
	return stream(func(ctx context.Context, in In, send func(Out)) error {
		out, err := f(ctx, in)
		if err != nil {
			return err
		}
		send(out)
		return nil
	})
}

// stream serves a function that sends any number of JSON values, one a line. Its context ends when
// the client goes away, which net/http notices only once the whole body has been read.
func stream[In, Out any](f func(ctx context.Context, in In, send func(Out)) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		out := reply{w: w}
		in, err := readJSON[In](w, r)
		if err != nil {
			out.fail(err)
			return
		}
		err = f(r.Context(), in, func(value Out) { out.send(http.StatusOK, value) })
		if err != nil {
			out.fail(err)
		}
	})
}

func readJSON[In any](w http.ResponseWriter, r *http.Request) (in In, err error) {
	body, err := readBody(w, r, maxRequest)
	if err != nil {
		return in, err
	}
	if err := json.Unmarshal(body, &in); err != nil {
		return in, fmt.Errorf("malformed request: %w", err)
	}
	return in, nil
}

var (
	errTooLarge = errors.New("too large")
	errStopped  = errors.New("the server has stopped; start “fram serve” again")
)

func readBody(w http.ResponseWriter, r *http.Request, limit int64) ([]byte, error) {
	tooLarge := fmt.Errorf("the request is %w: the limit is %d MiB", errTooLarge, limit>>20)
	if r.ContentLength > limit {
		return nil, tooLarge
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, tooLarge
	}
	return body, err
}

type reply struct {
	w       http.ResponseWriter
	started bool
}

// send ignores errors: a failed write ends the request's context, which stops the work.
func (r *reply) send(status int, value any) {
	control := http.NewResponseController(r.w)
	_ = control.SetWriteDeadline(time.Now().Add(writeTimeout))
	if !r.started {
		r.started = true
		r.w.Header().Set("Content-Type", "application/json")
		r.w.WriteHeader(status)
	}
	_ = json.NewEncoder(r.w).Encode(value)
	_ = control.Flush()
}

func (r *reply) fail(err error) {
	status := http.StatusBadRequest
	switch {
	case errors.Is(err, errTooLarge), errors.Is(err, pgn.ErrLimit):
		status = http.StatusRequestEntityTooLarge
	case errors.Is(err, errBusy):
		status = http.StatusServiceUnavailable
	case errors.Is(err, context.Canceled): // if the client had left, it would not hear this
		status = http.StatusServiceUnavailable
		err = errStopped
	}
	r.send(status, failure{err.Error(), status == http.StatusServiceUnavailable})
}
