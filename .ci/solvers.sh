# shellcheck shell=bash
# Holds the verifiers against z3 and HiGHS, runs them on the portable kernels, and checks the generator of the others.
need z3 z3-solver
need highs
step go test -count 1 -tags integration -run 'HiGHS|OutsideSolvers' ./verifiers/...
step go test -tags purego ./verifiers/...
need golangci-lint
step go generate ./verifiers/matrix
step git diff --exit-code verifiers/matrix
(
  cd verifiers/matrix/generator || exit
  step golangci-lint run ./...
  step go vet ./...
)
