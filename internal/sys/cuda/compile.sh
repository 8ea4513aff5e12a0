#!/usr/bin/env bash
# compile.sh SOURCE.cu [OUT.ptx]: compiles kernels to the PTX that is committed beside them.
# It needs nvcc 12.6 in $FRAM_CUDA/bin (default /opt/fram-cuda), and no GPU.
set -euo pipefail
root=${FRAM_CUDA:-/opt/fram-cuda}
out=$(realpath -m "${2:-${1%.cu}.ptx}")
cd "$(dirname "$1")"
# Comments go, since they name the compiler's build.
# nvcc declares its own ISA version whatever the code uses, and a driver refuses a version later than its own.
# So declare 8.0 (minDriver in device.go). ptxas, which CI runs, refuses any instruction that 8.0 lacks.
# The pragma used_bytes_mask came with 8.3, and only hints that part of a load is unused.
"$root/bin/nvcc" -ccbin g++ -std=c++17 -O3 -arch=compute_75 -Werror all-warnings -ptx "$(basename "$1")" -o "$out.tmp"
sed -e '/^[[:space:]]*\/\//d' -e '/^[[:space:]]*$/d' -e '/\.pragma "used_bytes_mask/d' -e 's/^\.version .*/.version 8.0/' "$out.tmp" >"$out"
rm "$out.tmp"
