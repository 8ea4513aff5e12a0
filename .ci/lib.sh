# Sourced from the repository's top by .ci/run and the scripts in .ci/checks. Installing what is
# already there does nothing.
set -euo pipefail

export FRAM_TOOLS=${FRAM_TOOLS:-/opt/fram-tools}
export FRAM_PYTHON=${FRAM_PYTHON:-$FRAM_TOOLS/bin/python3}
export FRAM_REQUIRE_ALL=1 # a test that lacks a program or a data file fails instead of skipping

step() { printf '\n== %s (at %d s)\n' "$*" "$SECONDS"; }

# apt_install PACKAGE...
apt_install() {
	local name missing=() sudo=()
	for name; do
		[[ $(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null) == installed ]] || missing+=("$name")
	done
	((${#missing[@]})) || return 0
	((EUID == 0)) || sudo=(sudo)
	"${sudo[@]}" apt-get update -qq
	"${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}"
}

# conda_install PREFIX NAME[=VERSION]...
conda_install() {
	local prefix=$1 spec pattern verb=create complete=1
	shift
	for spec; do
		pattern="$spec-[0-9]"
		[[ $spec != *=* ]] || pattern="${spec/=/-}[-.]"
		compgen -G "$prefix/conda-meta/$pattern*.json" >/dev/null || complete=0
	done
	((!complete)) || return 0
	if ! command -v micromamba >/dev/null; then
		echo "micromamba is needed to install $* from conda-forge" >&2
		return 1
	fi
	[[ ! -d $prefix/conda-meta ]] || verb=install
	micromamba "$verb" -q -y -p "$prefix" -c conda-forge "$@"
}

# need_history completes a shallow clone.
need_history() {
	[[ $(git rev-parse --is-shallow-repository) == false ]] || git fetch --quiet --unshallow
}
