package uci

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

const (
	maxLine = 1 << 20

	// maxUnsent is far more than a call sends before it waits for an answer, so sending never blocks.
	maxUnsent = 64

	// pipeDelay is how long a child that the engine leaves behind may hold its output open.
	pipeDelay = time.Second
)

// process turns a program's pipes into channels, so that nothing that it does can block a caller.
type process struct {
	cmd    *exec.Cmd
	unsent chan string
	lines  chan string   // closed at the end of the output
	exited chan struct{} // closed when cmd.ProcessState is set

	// life ends with the reason why the engine can no longer be used. The first reason stays.
	life context.Context
	end  context.CancelCauseFunc

	stderr   tail
	lastLine string // safe to read once lines is closed

	logMu sync.Mutex
	log   io.Writer
}

func startProcess(program string, c Config) (*process, error) {
	p := &process{
		cmd:    exec.Command(program, c.Args...),
		unsent: make(chan string, maxUnsent),
		lines:  make(chan string, 256),
		exited: make(chan struct{}),
		log:    c.Log,
	}
	// A relative path would otherwise be looked up from c.Dir.
	path, err := filepath.Abs(p.cmd.Path)
	if err != nil {
		return nil, err
	}
	output, stdout := io.Pipe()
	p.cmd.Path = path
	p.cmd.Dir = c.Dir
	p.cmd.Env = append(p.cmd.Environ(), c.Env...)
	p.cmd.Stdout = stdout
	p.cmd.Stderr = &p.stderr
	p.cmd.WaitDelay = pipeDelay
	startInOwnGroup(p.cmd)
	stdin, err := p.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	p.life, p.end = context.WithCancelCause(context.Background())
	go p.write(stdin)
	go p.read(output)
	go func() {
		_ = p.cmd.Wait() // ProcessState says how it ended
		killGroup(p.cmd)
		stdout.Close()
		close(p.exited)
	}()
	return p, nil
}

func (p *process) err() error { return context.Cause(p.life) }

func (p *process) send(line string) {
	p.record(">", line)
	select {
	case p.unsent <- line:
	case <-p.life.Done():
	}
}

// write ignores its errors: an engine that cannot be written to will not answer, and that is reported.
func (p *process) write(stdin io.WriteCloser) {
	defer stdin.Close()
	for {
		select {
		case line := <-p.unsent:
			_, _ = io.WriteString(stdin, line+"\n")
		case <-p.life.Done():
			_, _ = io.WriteString(stdin, "quit\n")
			return
		case <-p.exited:
			return
		}
	}
}

func (p *process) read(output io.ReadCloser) {
	defer close(p.lines)
	defer output.Close()
	scanner := bufio.NewScanner(output)
	scanner.Buffer(nil, maxLine)
	scanner.Split(splitLines)
	for scanner.Scan() {
		line := strings.TrimSpace(scanner.Text())
		if line == "" {
			continue
		}
		p.lastLine = line
		p.record("<", line)
		select {
		case p.lines <- line:
		case <-p.life.Done(): // keep draining, or the engine could not finish
		}
	}
	if scanner.Err() != nil {
		p.end(fmt.Errorf("%w: it wrote a line of over %d bytes", ErrProtocol, maxLine))
		_ = p.cmd.Process.Kill()
	}
}

// splitLines ends a line at CR or LF, since the protocol allows any mixture.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if end := bytes.IndexAny(data, "\r\n"); end >= 0 {
		return end + 1, data[:end], nil
	}
	if atEOF && len(data) > 0 {
		return len(data), data, nil
	}
	return 0, nil, nil
}

func (p *process) record(direction, line string) {
	if p.log == nil {
		return
	}
	p.logMu.Lock()
	defer p.logMu.Unlock()
	fmt.Fprintln(p.log, direction, line)
}

// obituary says why the output has ended. An engine's last words often name the cause.
func (p *process) obituary() error {
	<-p.exited
	err := fmt.Errorf("%w (%v)", ErrExited, p.cmd.ProcessState)
	if words := bytes.TrimSpace(p.stderr); len(words) > 0 {
		err = fmt.Errorf("%w: %q", err, words)
	} else if p.lastLine != "" {
		err = fmt.Errorf("%w after %.200q", err, p.lastLine)
	}
	p.end(err)
	return p.err()
}

// kill ends the process at once, and returns the first reason given for its end.
func (p *process) kill(reason error) error {
	p.end(reason)
	_ = p.cmd.Process.Kill() // it fails if the process has already ended
	<-p.exited
	for range p.lines { // nothing is logged after this
	}
	return p.err()
}

func (p *process) quit(patience time.Duration) error {
	if p.err() == nil {
		p.record(">", "quit")
	}
	p.end(ErrClosed)
	var err error
	select {
	case <-p.exited:
	case <-time.After(patience):
		err = fmt.Errorf("%w: it did not quit within %v", ErrHung, patience)
	}
	_ = p.kill(ErrClosed)
	return err
}

// tail keeps the last bytes written to it.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	const kept = 400
	*t = append(*t, data...)
	*t = (*t)[max(0, len(*t)-kept):]
	return len(data), nil
}
