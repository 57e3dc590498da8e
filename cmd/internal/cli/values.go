package cli

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/engine/typed"
)

// A parsed is a flag with a parser of its own. pflag's built-in types would read 010 as octal, and split lists
// at commas.
type parsed struct {
	kind, text string
	set        func(string) error
}

func (p *parsed) String() string { return p.text }
func (p *parsed) Type() string   { return p.kind }

func (p *parsed) Set(text string) error {
	// pflag takes the next word for the value, even if that is the next flag.
	if strings.HasPrefix(text, "--") || text == "-h" {
		return fmt.Errorf("its %s is missing before %.40q: put the value right after the flag", p.kind, text)
	}
	err := p.set(text)
	p.text = text
	return err
}

// addFlag adds a flag that parses into a variable. The default, if any, is parsed like a user's text.
// The flag may be given again only with the same value.
func addFlag[T any](cmd *cobra.Command, into *T, parse func(string) (T, error), name, kind, usual, usage string) {
	flag := &parsed{kind: kind}
	flag.set = func(text string) error {
		value, err := parse(text)
		if err == nil && cmd.Flags().Changed(name) && !reflect.DeepEqual(value, *into) {
			return givenTwice(flag.text, text)
		}
		*into = value
		return err
	}
	if usual != "" {
		cobra.CheckErr(flag.Set(usual))
	}
	cmd.Flags().Var(flag, name, usage)
}

func givenTwice(first, second string) error {
	return fmt.Errorf("%s and %s are both given: give only one", typed.Quote(first), typed.Quote(second))
}

// addSwitch adds a flag that takes no value. It cannot be given both ways, as in --json --json=false.
func addSwitch(cmd *cobra.Command, into *bool, name, usage string) {
	addFlag(cmd, into, parseSwitch, name, "bool", "", usage)
	cmd.Flag(name).NoOptDefVal = "true"
}

func parseSwitch(text string) (bool, error) {
	on, err := strconv.ParseBool(text)
	if err != nil {
		err = fmt.Errorf("it takes no value, so leave out %s", typed.Quote(text))
	}
	return on, err
}

// addListFlag adds a flag that may be given many times.
func addListFlag[T any](cmd *cobra.Command, into *[]T, parse func(string) (T, error), name, kind, usage string) {
	cmd.Flags().Var(&parsed{kind, "", func(text string) error {
		value, err := parse(text)
		*into = append(*into, value)
		return err
	}}, name, usage)
}

// parseEach turns each item of a list into a value, and stops at the first error.
func parseEach[From, To any](list []From, parse func(From) (To, error)) (values []To, err error) {
	for _, item := range list {
		value, err := parse(item)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

func asText(text string) (string, error) { return text, nil }

func parsePath(text string) (string, error) {
	if text == "" {
		return "", errors.New("the file's name is empty: give a name after the flag")
	}
	return text, nil
}

// optional makes a parser return a pointer, so that a flag which was not given stays nil.
func optional[T any](parse func(string) (T, error)) func(string) (*T, error) {
	return func(text string) (*T, error) {
		value, err := parse(text)
		return &value, err
	}
}

// between returns a parser of counts within limits.
func between[N int | uint64](low, high N, rule string) func(string) (N, error) {
	return func(text string) (N, error) {
		n, err := typed.ParseCount(text)
		if err == nil && (n < uint64(low) || n > uint64(high)) {
			err = fmt.Errorf("%s, not %d", rule, n)
		}
		return N(n), err
	}
}

func parseRoll(text string) (int, error) {
	roll, err := typed.ParseCount(text)
	if err != nil || roll < 1 || roll > engine.MaxRolls+engine.MaxSpare {
		return 0, fmt.Errorf("a turn has roll 1, 2 or 3, not %.20q (some house rules allow more rolls)", text)
	}
	return int(roll), nil
}

// parseSize reads bytes. As in most tools, 500MB counts in thousands, and 4GiB or 4G in 1024s.
func parseSize(text string) (int64, error) {
	size := strings.ToLower(strings.TrimSpace(text))
	number := strings.TrimRight(size, "ib")
	count, err := typed.ParseCount(number)
	bytes := float64(count)
	unit := strings.IndexAny(number, "kmgt")
	if unit >= 0 && size[len(number):] != "b" {
		bytes *= math.Pow(1.024, float64(1+strings.IndexByte("kmgt", number[unit])))
	}
	if err != nil || bytes < 1 || bytes > 1<<62 {
		return 0, fmt.Errorf("%q is not a size such as 500MB or 4GiB", text)
	}
	return int64(math.Round(bytes)), nil
}

// parseDuration reads a time such as 500ms or 2m. A bare number is seconds.
func parseDuration(text string) (time.Duration, error) {
	span := strings.ToLower(strings.ReplaceAll(text, " ", ""))
	if _, err := strconv.ParseFloat(span, 64); err == nil {
		span += "s"
	}
	d, err := time.ParseDuration(span)
	if err != nil || d <= 0 {
		return 0, fmt.Errorf("%q is not a time such as 500ms, 10s or 2m", text)
	}
	return d, nil
}
