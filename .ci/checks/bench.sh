# The search visits the nodes that the newest commit with a "Bench: N" line states.
. .ci/lib.sh

need_history
want=$(git log -1 --format=%B -E --grep='^Bench: [0-9]+$' | awk '/^Bench: [0-9]+$/ { n = $2 } END { print n }')
got=$(go run -pgo=off ./cmd/fram bench | awk 'END { if ($2 == "nodes") print $1 }')
if [[ -z $want || $got != "$want" ]]; then
	echo "fram bench gives $got nodes, but the log says ${want:-nothing}. If play was meant to change, end the commit message with: Bench: $got" >&2
	exit 1
fi
echo "$got nodes, as the log says"
