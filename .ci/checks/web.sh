# The board's page: types, lint, that the committed bundle is current, and a run in real Chromium.
. .ci/lib.sh

apt_install chromium
if ! command -v npm >/dev/null; then
	conda_install "$FRAM_TOOLS" nodejs
	PATH=$PATH:$FRAM_TOOLS/bin
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd internal/front/web/ui

if grep -q '"resolved"' package-lock.json; then
	echo "package-lock.json must not name a registry; see .npmrc" >&2
	exit 1
fi
npm ci --ignore-scripts
npm run check

npm run build -- "$scratch"
if ! diff -rq "$scratch" ../static >&2; then
	echo "the bundle is stale: run 'npm run build' in internal/front/web/ui and commit internal/front/web/static" >&2
	exit 1
fi

npm test
