// Command yahtzee is an exact Yahtzee solver: it gives the best move in any position, benchmarks
// strategies, and plays and reviews games. Run "yahtzee help" for its commands.
package main

import (
	"os"

	"github.com/yahtzee/yahtzee/cmd/internal/cli"
)

func main() { os.Exit(cli.Main()) }
