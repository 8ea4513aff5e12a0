# The committed PTX matches its source and assembles for old and new GPUs, and the calls of the driver
# agree with NVIDIA's header. No GPU is needed.
. .ci/lib.sh
export FRAM_CUDA=${FRAM_CUDA:-/opt/fram-cuda}
conda_install "$FRAM_CUDA" cuda-nvcc-impl=12.6 cuda-nvcc-tools=12.6 cuda-cudart-dev=12.6 cuda-nvdisasm=12.6
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

for source in $(git ls-files '*.cu'); do
	ptx=${source%.cu}.ptx
	internal/sys/cuda/compile.sh "$source" "$scratch/new.ptx"
	if ! cmp -s "$scratch/new.ptx" "$ptx"; then
		echo "$ptx is stale: run internal/sys/cuda/compile.sh $source" >&2
		exit 1
	fi
	"$FRAM_CUDA/bin/ptxas" -arch=sm_75 "$ptx" -o "$scratch/out"
	"$FRAM_CUDA/bin/ptxas" -arch=sm_90 -v "$ptx" -o "$scratch/out" 2>&1 |
		awk '/Function properties/ { name = $NF } /spill/ { spilt = $5 } /Used/ { printf "%-24s %3d registers, %3d bytes spilt\n", name, $5, spilt }'
	# ptxas 12.6 and 13.0 lose the minus sign when they fuse max(max(a, -b), c) into this instruction.
	"$FRAM_CUDA/bin/nvdisasm" -c "$scratch/out" >"$scratch/listing"
	if grep VIMNMX3 "$scratch/listing" >&2; then
		echo "$source nests min or max, which can be assembled wrongly for sm_90: use abs or a comparison" >&2
		exit 1
	fi
done

# The stand-in defines each function that Go calls, so cuda.h checks their signatures.
{
	echo '#include "driver.cpp"'
	echo 'template <class... A> constexpr int arity(CUresult (*)(A...)) { return sizeof...(A); }'
	grep -oE '"cu[A-Za-z0-9_]+": [0-9]+' internal/sys/cuda/driver.go | sed -E 's/"(.*)": (.*)/static_assert(arity(\1) == \2);/'
	sed -nE 's|.* = ([0-9]+) +// (CU[A-Z_]+)$|static_assert(\2 == \1);|p' internal/sys/cuda/driver.go
} >"$scratch/header.cpp"
(($(grep -c 'static_assert(CU' "$scratch/header.cpp") == $(grep -c '// CU[A-Z]*_' internal/sys/cuda/driver.go)))
g++ -std=c++17 -fsyntax-only -DFRAM_CHECK_HEADER -I internal/sys/cuda/cudatest/standin \
	-I "$(dirname "$(find "$FRAM_CUDA" -name cuda.h -print -quit)")" "$scratch/header.cpp"
echo "$(grep -c static_assert "$scratch/header.cpp") signatures and constants agree with cuda.h"
