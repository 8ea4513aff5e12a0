# The board's page: types, lint, that the committed bundle is current, and runs in real Chromium and Firefox.
. .ci/lib.sh

apt_install chromium firefox-esr
if ! command -v npm >/dev/null; then
	conda_install "$FRAM_TOOLS" nodejs
	PATH=$PATH:$FRAM_TOOLS/bin
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export FRAM=$scratch/fram
go build -o "$FRAM" ./cmd/fram
cd internal/front/web/ui

if grep -q '"resolved"' package-lock.json; then
	echo "package-lock.json must not name a registry; see .npmrc" >&2
	exit 1
fi
npm ci --ignore-scripts
npm run check

npm run build -- "$scratch/static"
if ! diff -rq "$scratch/static" ../static >&2; then
	echo "the bundle is stale: run 'npm run build' in internal/front/web/ui and commit internal/front/web/static" >&2
	exit 1
fi

# One browser to a core.
BROWSER=firefox-esr npm test >"$scratch/firefox.log" 2>&1 &
status=0
BROWSER=chromium npm test || status=1
wait $! || status=1
cat "$scratch/firefox.log"
exit $status
