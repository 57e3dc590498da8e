package words

import (
	"fmt"
	"math"
)

// Count writes a number with commas between its thousands.
func Count[N int | uint64](n N) string {
	// x/text/message would do this, and add its tables for every language to the site's download.
	text := fmt.Sprint(n)
	for at := len(text) - 3; at > 0 && text[at-1] != '-'; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}

// Plural writes a count and its noun, as in "1 game" or "1,000 games".
func Plural[N int | uint64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Count(n) + " " + noun
}

// Points writes points to two decimals.
func Points(value float64) string { return fmt.Sprintf("%.2f", value) }

// Small writes a positive difference, and never rounds it to nothing.
func Small(value float64) string {
	if 0 < value && value < 0.005 {
		return "<0.01"
	}
	return Points(value)
}

// Change writes a gain or a loss of points, with a sign unless it rounds to nothing.
func Change(value float64) string {
	if math.Abs(value) < 0.005 {
		return Points(0)
	}
	return fmt.Sprintf("%+.2f", value)
}

// Percent writes a chance. Only exactly 0 is "0%", and only exactly 1 is "100%".
func Percent(chance float64) string {
	switch {
	case chance <= 0:
		return "0%"
	case chance >= 1:
		return "100%"
	case chance < 0.00005:
		return "<0.01%"
	case chance >= 0.99995:
		return ">99.99%"
	}
	return fmt.Sprintf("%.2f%%", 100*chance)
}

// OneIn writes a chance as "1 in 22", or nothing if it is none or more than even.
func OneIn(chance float64) string {
	switch {
	case chance <= 0 || chance > 0.5:
		return ""
	case chance < 1e-9:
		return "less than 1 in a billion"
	case chance > 0.1:
		return fmt.Sprintf("1 in %.2g", 1/chance)
	}
	return "1 in " + Count(int(math.Round(1/chance)))
}

// Roughly writes a chance as a person would say it: "1 in 6", "2 in 5" or "nearly certain".
func Roughly(chance float64) string {
	switch {
	case chance <= 0:
		return "none"
	case chance >= 1:
		return "certain"
	case chance < 0.001:
		return "under 1 in 1,000"
	case chance > 0.99:
		return "nearly certain"
	case chance < 0.1:
		return OneIn(chance)
	case chance > 0.9:
		tries := int(math.Round(1 / (1 - chance)))
		return fmt.Sprintf("%d in %d", tries-1, tries)
	}
	const nearEnough = 0.07 // of the smaller of the chances for and against
	for tries := 2.0; ; tries++ {
		hits := math.Round(chance * tries)
		if math.Abs(hits/tries-chance) <= nearEnough*min(chance, 1-chance) {
			return fmt.Sprintf("%.0f in %.0f", hits, tries)
		}
	}
}
