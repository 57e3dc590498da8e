module github.com/yahtzee/yahtzee/solver/internal/kernel/_gen

go 1.26.0

require (
	github.com/mmcloughlin/avo v0.6.0
	github.com/yahtzee/yahtzee v0.0.0
)

require (
	golang.org/x/mod v0.44.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/text v0.45.0 // indirect
	golang.org/x/tools v0.54.0 // indirect
)

// The generator reads the dice lattice from the checkout that it stands in.
replace github.com/yahtzee/yahtzee => ../../../..
