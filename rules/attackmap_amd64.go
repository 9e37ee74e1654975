//go:build !purego

package rules

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

// Load sets both maps to those of p.
func (m *AttackMaps) Load(p *Position) {
	if hasAVX2 {
		loadMapsAVX2(m, p)
	} else {
		m.loadGo(p)
	}
}

//go:noescape
func loadMapsAVX2(m *AttackMaps, p *Position)
