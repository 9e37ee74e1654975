//go:build !purego

package vector

import "testing"

func TestAVX2WhereAVX512IsPreferred(t *testing.T) {
	if !hasAVX512 {
		t.Skip("TestAssemblyEqualsGo runs the AVX2 code here")
	}
	hasAVX512 = false
	defer func() { hasAVX512 = true }()
	TestAssemblyEqualsGo(t)
}
