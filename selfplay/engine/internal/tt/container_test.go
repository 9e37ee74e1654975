package tt

import (
	"strings"
	"testing"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

func TestAContainersLimitIsRespected(t *testing.T) {
	defer func() { containerLimit = memlimit.FromCgroup }()
	containerLimit = memlimit.Limit(8 << 20)
	if err := TryMemory(8 << 20); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	if err := TryMemory(9 << 20); err == nil || !strings.Contains(err.Error(), "may use 8 MB") {
		t.Errorf("past the limit: %v", err)
	}
	containerLimit = func() (uint64, error) { return 0, memlimit.ErrNoLimit }
	if err := TryMemory(9 << 20); err != nil {
		t.Errorf("without a limit: %v", err)
	}
}
