//go:build !purego

package rules

var hasAVX2 = detectAVX2()

// detectAVX2 reports whether AVX2, BMI1 and BMI2 can be used. It asks the
// processor itself, since this package imports no other module.
func detectAVX2() bool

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
