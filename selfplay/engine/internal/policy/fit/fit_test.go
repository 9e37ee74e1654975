package main

import (
	"reflect"
	"testing"

	"github.com/onekingshogi/oneking/selfplay/engine/internal/policy"
)

func TestAFitLearnsAndRepeats(t *testing.T) {
	if testing.Short() {
		t.Skip("searches for a few seconds")
	}
	gather := func(seed uint64, games int) []policy.Sample {
		samples, err := collect(t.Context(), policy.Shipped(), seed, games)
		if err != nil {
			t.Fatal(err)
		}
		return samples
	}
	samples, heldOut := gather(100, 3), gather(101, 1)
	if !reflect.DeepEqual(heldOut, gather(101, 1)) {
		t.Error("the same seed gave other samples")
	}
	fitted, shipped := loss(policy.NewNetwork(train(samples)), heldOut), loss(policy.Shipped(), heldOut)
	if !(shipped < fitted && fitted < 0.62) { // even odds have 0.69
		t.Errorf("a fit to three games has a loss of %.3f, and the shipped network %.3f", fitted, shipped)
	}
}
