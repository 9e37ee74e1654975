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

// Register lets this program's workers take a kind of job. Call it from an init
// function. decode is the inverse of Job.Encode. Its text comes from another
// machine: it must check every value, and get files from fetch alone.
func Register(kind string, decode func(text []byte, fetch Fetch) (Job, error)) {
	if decoders[kind] != nil {
		panic(fmt.Sprintf("work: the kind %q is registered twice", kind))
	}
	decoders[kind] = decode
}

// Decode rebuilds a job of a registered kind. It checks the hash of each file that get returns.
func Decode(kind string, text []byte, get func(hash string) ([]byte, error)) (Job, error) {
	decode := decoders[kind]
	if decode == nil {
		return nil, fmt.Errorf("this build does not know jobs of the kind %q", kind)
	}
	return decode(text, Checked(get))
}

// Unmarshal reads a job's JSON text into v. It refuses a field that v lacks,
// since a worker that ignored a setting would return wrong results.
func Unmarshal(text []byte, v any) error {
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
