module github.com/framchess/fram

go 1.26
