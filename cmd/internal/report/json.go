package report

import (
	"bytes"
	"encoding/json"
	"io"
)

// JSON writes a value as one line.
func JSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// An object is a JSON object that keeps its keys in order.
type object []member

type member struct {
	key   string
	value any
}

// objects turns each item into an object. The list is never nil, so an empty one is [] in JSON, and not null.
func objects[T any](items []T, write func(T) object) []object {
	list := make([]object, len(items))
	for i, item := range items {
		list[i] = write(item)
	}
	return list
}

// MarshalJSON implements [json.Marshaler].
func (o object) MarshalJSON() ([]byte, error) {
	text := bytes.NewBufferString("{")
	for i, m := range o {
		if i > 0 {
			text.WriteString(",")
		}
		if err := JSON(text, m.key); err != nil {
			return nil, err
		}
		text.WriteString(":")
		if err := JSON(text, m.value); err != nil {
			return nil, err
		}
	}
	return append(text.Bytes(), '}'), nil
}
