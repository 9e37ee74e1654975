//go:build !purego

package rules

// Load sets both maps to those of p.
func (m *AttackMaps) Load(p *Position) {
	loadMapNEON(&m[Sente], p, Sente)
	loadMapNEON(&m[Gote], p, Gote)
}

//go:noescape
func loadMapNEON(m *AttackMap, p *Position, c Color)
