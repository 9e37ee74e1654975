//go:build (!amd64 && !arm64) || purego

package rules

// Load sets both maps to those of p.
func (m *AttackMaps) Load(p *Position) { m.loadGo(p) }
