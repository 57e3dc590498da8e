// Package series joins words as an English sentence lists them.
package series

import "strings"

// And joins items as "a, b and c".
func And(items []string) string { return join(items, "and") }

// Or joins items as "a, b or c".
func Or(items []string) string { return join(items, "or") }

func join(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}
