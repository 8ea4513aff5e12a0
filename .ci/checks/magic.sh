# One whole sweep of the 32-bit multipliers gives its known count.
. .ci/lib.sh
go run ./cmd/fram-magic count a1:diagonal --device cpu | grep '^349216 valid of 4294967296'
