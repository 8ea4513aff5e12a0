package main

import (
	"fmt"
	"net"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/front/web"
	"github.com/framchess/fram/internal/review"
)

func newServeCommand() *cobra.Command {
	var flags engineFlags
	var addr string
	config := web.Config{
		NewEngine: func() (*engine.Engine, error) { return flags.open() },
		Version:   cli.Version(),
	}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Play, analyse and review games in a browser",
		Long: `Serve a chess board to your browser. Play against Fram, analyse positions and
review your games. The page is built into this program and needs no network.

Only this computer can reach it, unless --addr says otherwise. There is no
password, so open it only to a network that you trust.`,
		Example: `  fram serve
  fram serve --threads 4 --hash 512
  fram serve --addr 0.0.0.0:8080    # also for a phone on the same network`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			host, _, err := net.SplitHostPort(addr)
			if err != nil {
				return cli.Usagef("--addr %q must be HOST:PORT, such as 127.0.0.1:8080", addr)
			}
			if config.Searches < 1 {
				return cli.Usagef("--searches must be at least 1")
			}
			if host != "" {
				config.Hosts = append(config.Hosts, host)
			}
			server, err := web.New(config)
			if err != nil {
				return err
			}
			defer server.Close()
			listener, err := net.Listen("tcp", addr)
			if err != nil {
				return fmt.Errorf("%w; choose another address with --addr", err)
			}
			announce(cmd, listener.Addr().(*net.TCPAddr))
			return server.Serve(cmd.Context(), listener)
		},
	}
	flags.register(cmd, 64)
	add := cmd.Flags()
	add.StringVar(&addr, "addr", "127.0.0.1:8080", "listen on `HOST:PORT`; port 0 takes any free one")
	add.IntVar(&config.Searches, "searches", 4, "run at most `N` searches at once, each with its own threads and hash table")
	add.Uint64Var(&config.ReviewNodes, "review-nodes", review.DefaultNodes, "search `N` nodes for each position of a review")
	add.StringArrayVar(&config.Hosts, "allow-host", nil,
		"answer to the host `NAME` as well as to localhost and IP addresses; may be repeated")
	return cmd
}

// announce prints the page's address alone on standard output, where a script can read it.
func announce(cmd *cobra.Command, addr *net.TCPAddr) {
	host := addr.IP.String()
	if addr.IP.IsUnspecified() {
		host = "127.0.0.1"
	}
	cmd.PrintErrln("Open this address in a browser. Ctrl-C stops the server.")
	fmt.Fprintf(cmd.OutOrStdout(), "http://%s/\n", net.JoinHostPort(host, strconv.Itoa(addr.Port)))
	if !addr.IP.IsLoopback() {
		cmd.PrintErrf("Anyone who can reach port %d of this computer can use the engine.\n", addr.Port)
	}
}
