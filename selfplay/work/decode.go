package work

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// decoders is written only while packages are initialised.
var decoders = map[string]func([]byte, Fetch) (Job, error){}

// Decode rebuilds a job of a registered kind. It checks the hash of each file that get returns.
func Decode(kind string, text []byte, get Fetch) (Job, error) {
	decode := decoders[kind]
	if decode == nil {
		return nil, fmt.Errorf("this build does not know jobs of the kind %q", kind)
	}
	return decode(text, checked(get))
}

// unmarshal reads JSON from another machine into v. It refuses a field that v lacks,
// since a worker that ignored a setting would return wrong results.
func unmarshal(text []byte, v any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(v)
	if err == nil {
		if _, end := decoder.Token(); end != io.EOF {
			err = errors.New("more text follows it")
		}
	}
	return err
}
