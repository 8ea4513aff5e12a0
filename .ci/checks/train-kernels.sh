# The trainer's committed assembly is what its generator writes.
go generate ./internal/train
git diff --exit-code -- internal/train/kernels_amd64.s internal/train/kernels_stubs_amd64.go
