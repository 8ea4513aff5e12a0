# A program written against any release's public packages must still compile.
. .ci/lib.sh
releases=(68ae890 5bad8d3)
apidiff=golang.org/x/exp/cmd/apidiff@v0.0.0-20261121134650-e1094eeca1b5
module=$(go list -m)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

need_history
GOBIN=$work go install "$apidiff"
for release in "${releases[@]}"; do
	mkdir "$work/$release"
	git archive "$release" | tar -x -C "$work/$release"
	(cd "$work/$release" && "$work/apidiff" -m -w "$work/$release.api" "$module")

	# apidiff reports changes on standard output, and exits with 0 all the same.
	"$work/apidiff" -m -incompatible "$work/$release.api" "$module" >"$work/changes" 2>"$work/log" || {
		cat "$work/log" >&2
		exit 1
	}
	# magic.Device's Scan takes internal types, which have moved. No other module could name them.
	sed -i '\#^- \./internal/magicscan\.Device\.Scan: changed from #d' "$work/changes"
	if [[ -s $work/changes ]]; then
		echo "incompatible with $release:" >&2
		cat "$work/changes" >&2
		exit 1
	fi
	echo "compatible with $release"
done
