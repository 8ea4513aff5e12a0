# The search must visit the same nodes under every slider method and on every architecture.
. .ci/lib.sh
apt_install qemu-user
export CGO_ENABLED=0
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

want=
# same_nodes ARCH TAG [EMULATOR]
same_nodes() {
	local got
	GOARCH=$1 go build -pgo=off -ldflags='-s -w' -tags "$2" -o "$work/fram" ./cmd/fram
	got=$("${@:3}" "$work/fram" bench --depth 7 | awk 'END { if ($2 == "nodes") print $1 }')
	echo "$1 ${2:-default}: $got nodes"
	if [[ -z $got || $got != "${want:=$got}" ]]; then
		echo "want $want nodes" >&2
		exit 1
	fi
}

same_nodes amd64 ''
for file in attack/slider_*.go; do
	tag=$(basename "$file" .go)
	[[ $tag == slider_magic ]] || same_nodes amd64 "$tag" # the default, just run
done
same_nodes 386 ''
same_nodes arm64 '' qemu-aarch64

# What only other builds compile: the rotated Position, 32-bit arithmetic and the Go fallbacks.
go test -vet=off -short -tags slider_rotated ./chess
GOARCH=386 go test -vet=off -short ./attack ./bitboard ./bitboard/carrysave

# The default lookups must be inlined, with no bounds check.
report=$(go build -gcflags='-m -d=ssa/check_bce' ./attack 2>&1)
if [[ $(grep -cE 'slider_.* can inline (Rook|Bishop)$' <<<"$report") != 2 ]] || grep -E 'slider_.* Found Is' <<<"$report"; then
	echo "attack.Rook or attack.Bishop is not inlined, or checks bounds" >&2
	exit 1
fi
