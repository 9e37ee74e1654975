package theory

// RecordedSpec returns the spec of the theory in a folder, even one with no position yet.
// Found is false if the folder holds no theory.
func RecordedSpec(dir string) (spec Spec, found bool, err error) {
	if !Is(dir) {
		return spec, false, nil
	}
	t, _, err := openFolder(dir)
	if err != nil {
		return spec, false, err
	}
	return t.Spec(), true, nil
}
