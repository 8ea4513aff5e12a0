// Package uci drives any chess engine that speaks the Universal Chess Interface, as a process of its own.
//
// Every call takes a context, and the engine is not trusted. Its moves are checked, and if it hangs or
// dies the call says so and leaves no process behind. To search with Fram itself, package engine needs
// no second process.
package uci

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
)

// After one of these errors the process is gone, and every later call returns the same error.
var (
	ErrExited   = errors.New("the engine exited")
	ErrHung     = errors.New("the engine does not answer")
	ErrProtocol = errors.New("the engine cannot be used")
	ErrClosed   = errors.New("the engine is closed")
)

// After one of these errors the engine can still be used.
var (
	ErrUnknownOption = errors.New("unknown option")
	ErrOptionValue   = errors.New("bad value")
	ErrBadMove       = errors.New("the engine chose a move that it may not play")
)

// Config says how to start an engine. The zero Config suits most.
type Config struct {
	Args []string
	Dir  string   // where the engine runs; "" for this process's folder
	Env  []string // "NAME=value" pairs, added to this process's

	// Patience is how long the engine may take to answer a command, and by how much it may overrun
	// a search's time. Zero means 10 seconds. Loading a large network can need more.
	Patience time.Duration

	// Log, if not nil, gets each line sent after "> ", and each line received after "< ".
	Log io.Writer
}

// Engine is a running engine. Its methods are safe to call from several goroutines. Those that take
// a context wait for one another.
type Engine struct {
	process      *process
	patience     time.Duration
	name, author string

	turn      chan struct{} // holds a token while a call talks to the engine
	owesReady bool          // "isready" is not answered yet
	register  sync.Once

	optionsMu sync.Mutex
	options   []Option
}

// Start runs a program, found by its path or on PATH, and waits until it is ready. The context limits
// only that wait: the engine runs until [Engine.Close].
func Start(ctx context.Context, program string, args ...string) (*Engine, error) {
	return Config{Args: args}.Start(ctx, program)
}

// Start is like the function [Start], with c's settings.
func (c Config) Start(ctx context.Context, program string) (*Engine, error) {
	if c.Patience < 0 {
		return nil, fmt.Errorf("a patience of %v is negative", c.Patience)
	}
	p, err := startProcess(program, c)
	if err != nil {
		return nil, err
	}
	e := &Engine{process: p, patience: cmp.Or(c.Patience, 10*time.Second), turn: make(chan struct{}, 1)}
	if err := e.greet(ctx); err != nil {
		return nil, fmt.Errorf("%s: %w", program, p.kill(err))
	}
	return e, nil
}

func (e *Engine) greet(ctx context.Context) error {
	e.process.send("uci")
	err := e.await(ctx, "uciok", func(m message) {
		switch m.command {
		case "id":
			e.identify(m.rest)
		case "option":
			e.declare(m.rest)
		}
	})
	if err != nil {
		return err
	}
	return e.synchronize(ctx)
}

func (e *Engine) identify(text string) {
	switch field, value := cutWord(text); field {
	case "name":
		e.name = value
	case "author":
		e.author = value
	}
}

// Name returns what the engine calls itself, such as "Stockfish 15.1".
func (e *Engine) Name() string { return e.name }

// Author returns who the engine says wrote it.
func (e *Engine) Author() string { return e.author }

// Ping waits until the engine is ready, and so tells whether it is still alive.
func (e *Engine) Ping(ctx context.Context) error {
	return e.inTurn(ctx, func() error { return e.synchronize(ctx) })
}

// NewGame tells the engine that the next search is from another game.
func (e *Engine) NewGame(ctx context.Context) error {
	return e.inTurn(ctx, func() error {
		e.process.send("ucinewgame")
		return e.synchronize(ctx)
	})
}

// Close asks the engine to quit, and waits until it has. One that outlasts the patience is killed, and
// Close returns [ErrHung]. A call in progress returns [ErrClosed]. Closing again does nothing.
func (e *Engine) Close() error { return e.process.quit(e.patience) }

// inTurn runs talk when no other call is talking, and the engine has caught up.
func (e *Engine) inTurn(ctx context.Context, talk func() error) error {
	select {
	case e.turn <- struct{}{}:
		defer func() { <-e.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if err := e.process.err(); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if e.owesReady {
		if err := e.awaitReady(ctx); err != nil {
			return err
		}
	}
	return talk()
}

// synchronize waits until the engine has dealt with every command, and drops what it said meanwhile.
func (e *Engine) synchronize(ctx context.Context) error {
	e.process.send("isready")
	return e.awaitReady(ctx)
}

func (e *Engine) awaitReady(ctx context.Context) error {
	err := e.await(ctx, "readyok", func(message) {})
	e.owesReady = err != nil
	return err
}

// await reads up to the given answer, and hands what comes before it to other.
func (e *Engine) await(ctx context.Context, answer string, other func(message)) error {
	late := time.After(e.patience)
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-late:
			return e.process.kill(fmt.Errorf("%w: no %q within %v", ErrHung, answer, e.patience))
		case line, open := <-e.process.lines:
			m, err := e.hear(line, open)
			if err != nil || m.command == answer {
				return err
			}
			other(m)
		}
	}
}

// hear makes a message of what came from the process's lines, and deals with those that may come at any time.
func (e *Engine) hear(line string, open bool) (message, error) {
	if !open {
		return message{}, e.process.obituary()
	}
	m := parseMessage(line)
	switch m {
	case message{"registration", "error"}:
		// An engine may refuse that too, so answer only once.
		e.register.Do(func() { e.process.send("register later") })
	case message{"copyprotection", "error"}:
		return m, e.process.kill(fmt.Errorf("%w: its copy protection failed", ErrProtocol))
	}
	return m, e.process.err()
}

// message is a line from the engine.
type message struct{ command, rest string }

// parseMessage skips unknown words before the command, as the protocol asks.
func parseMessage(line string) message {
	for line != "" {
		word, rest := cutWord(line)
		switch word {
		case "id", "uciok", "readyok", "bestmove", "copyprotection", "registration", "info", "option":
			return message{word, rest}
		}
		line = rest
	}
	return message{}
}

// cutWord returns the first word of text, and the rest without white space at its ends.
func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	end := strings.IndexAny(text, " \t")
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimSpace(text[end:])
}
