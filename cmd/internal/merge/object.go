package merge

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// An object is a JSON object whose values are not read yet.
type object map[string]json.RawMessage

// A key names a value that an object must have, and where to put it.
type key struct {
	name string
	into any
}

func (o object) has(name string) bool { return o[name] != nil && string(o[name]) != "null" }

func (o object) read(keys ...key) error {
	for _, k := range keys {
		if !o.has(k.name) {
			return fmt.Errorf("%q is missing: %s", k.name, wanted)
		}
		err := json.Unmarshal(o[k.name], k.into)
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return fmt.Errorf("%q cannot hold a JSON %.40s", k.name, wrong.Value)
		}
		if err != nil {
			return fmt.Errorf("%q: %w", k.name, err)
		}
	}
	return nil
}

// readAny is read for keys that may be missing.
func (o object) readAny(keys ...key) error {
	return o.read(slices.DeleteFunc(keys, func(k key) bool { return !o.has(k.name) })...)
}
