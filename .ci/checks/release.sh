# Fram must build for every released system and for SPSA, and serve as a library to another module.
. .ci/lib.sh
export CGO_ENABLED=0
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$FRAM_TOOLS/bin/goreleaser" check --quiet
# The other Linux architectures are built, and run, by sliders.sh.
for target in linux/arm windows/amd64 windows/arm64 darwin/amd64 darwin/arm64 android/arm64; do
	echo "$target"
	GOOS=${target%/*} GOARCH=${target#*/} go build -pgo=off -ldflags='-s -w' -o "$work/cross" ./cmd/fram
done

go build -pgo=off -tags spsa -o "$work/spsa" ./cmd/fram
"$work/spsa" spsa | grep '^razorMargin, int, '

mkdir "$work/client"
cp go.sum "$work/client"
sed 's/^package .*/package main/; s/^func Example()/func main()/' engine/example_test.go >"$work/client/main.go"
printf 'module client\ngo 1.26\nrequire github.com/framchess/fram v0.0.0\nreplace github.com/framchess/fram => %s\n' "$PWD" >"$work/client/go.mod"
(cd "$work/client" && go run -mod=mod . | grep 'Nf7#')
