# The trainer's committed assembly is what its generator writes.
go generate ./internal/learn/train
git diff --exit-code -- internal/learn/train/kernels_amd64.s internal/learn/train/kernels_stubs_amd64.go
