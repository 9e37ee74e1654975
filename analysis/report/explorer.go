package report

import "github.com/onekingshogi/oneking/analysis"

// explorer is what templates/explorer.html shows: the part of the page in which
// games are looked at.
type explorer struct {
	Samples []analysis.Sample
}

// Explorer gives the page's slot its data.
func (p page) Explorer() (explorer, error) { return explorer{p.Samples}, nil }
