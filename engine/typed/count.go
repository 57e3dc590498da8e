package typed

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

var (
	countForm   = Pattern(`^\+?(\d{1,30}(?:\.\d{1,30})?(?:e\+?\d{1,2})?) ?([kmgbt]?)$`)
	digitGroups = Pattern(`^\d{1,3}(?:[,' ]\d{3})+ ?[kmgbt]?$`)
	countUnits  = map[string]int64{"": 1, "k": 1e3, "m": 1e6, "g": 1e9, "b": 1e9, "t": 1e12}
)

// ParseCount reads a whole number that is not negative, always in decimal: "1000000", "1,000,000",
// "1_000_000", "1e6", "1M" or "250k".
func ParseCount(text string) (uint64, error) {
	if n, err := strconv.ParseUint(text, 10, 64); err == nil {
		return n, nil // fast path, since a batch has a plain number on every line
	}
	number := strings.ReplaceAll(strings.ToLower(strings.TrimSpace(Plain(text))), "_", "")
	if digitGroups().MatchString(number) {
		number = Fold(number)
	}
	parts := countForm().FindStringSubmatch(number)
	switch {
	case strings.HasPrefix(number, "-"):
		return 0, fmt.Errorf("%s is negative: give a whole number from 0 up", Quote(text))
	case parts == nil:
		return 0, fmt.Errorf("%s is not a whole number such as 250, 1,000,000, 1e6 or 1M", Quote(text))
	case len(parts[0]) > 4 && parts[0] == parts[1] && parts[1][len(parts[1])-4] == '.':
		return 0, fmt.Errorf("%s could mean thousands or a fraction: write it without the point", Quote(text))
	}
	n, _ := new(big.Rat).SetString(parts[1])
	n.Mul(n, big.NewRat(countUnits[parts[2]], 1))
	switch {
	case !n.IsInt():
		return 0, fmt.Errorf("%s is not a whole number", Quote(text))
	case !n.Num().IsUint64():
		return 0, fmt.Errorf("%s is too large", Quote(text))
	}
	return n.Num().Uint64(), nil
}
