package report

import "github.com/yahtzee/yahtzee/cmd/internal/coach"

// Outcome is [coach.Outcome]. Delete it once nothing uses it.
var Outcome = coach.Outcome
