package cli

import (
	"runtime/debug"
	"strings"
)

// version is set only by the linker: -ldflags "-X github.com/framchess/fram/internal/cli.version=1.0.0".
var version string

// Version returns the release, such as "1.0.0", or "dev" with the commit if the build records one.
func Version() string {
	if version != "" {
		return strings.TrimPrefix(version, "v")
	}
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "dev"
	}
	return moduleVersion(info.Main.Version)
}

func moduleVersion(v string) string {
	if v == "" || v == "(devel)" {
		return "dev"
	}
	// Before the first tag Go makes up v0.0.0-TIME-COMMIT, which is too long for a GUI's engine list.
	if rest, ok := strings.CutPrefix(v, "v0.0.0-"); ok {
		return "dev-" + rest[strings.IndexByte(rest, '-')+1:]
	}
	return strings.TrimPrefix(v, "v")
}
