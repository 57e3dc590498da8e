package words

import "testing"

func TestRoundingNeverOverstates(t *testing.T) {
	for _, c := range [][2]string{
		{Percent(0), "0%"}, {Percent(1e-9), "<0.01%"}, {Percent(0.00005001), "0.01%"}, {Percent(1.0 / 3), "33.33%"},
		{Percent(1 - 1e-9), ">99.99%"}, {Percent(1), "100%"},
		{Small(0), "0.00"}, {Small(0.004), "<0.01"}, {Small(0.006), "0.01"},
		{Change(-0.004), "0.00"}, {Change(0.006), "+0.01"}, {Change(-2), "-2.00"},
		{Plural(1, "game"), "1 game"}, {Plural(1234567, "game"), "1,234,567 games"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestCountPartsThousands(t *testing.T) {
	for n, want := range map[int]string{0: "0", 999: "999", 1000: "1,000", -100: "-100", -100_000: "-100,000", 12_345_678: "12,345,678"} {
		if got := Count(n); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
