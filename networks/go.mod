// A module of its own, so that programs which import Fram do not download these files.
module github.com/framchess/fram/networks

go 1.26
