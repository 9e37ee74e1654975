package configs

import (
	"github.com/onekingshogi/oneking/analysis/review"
)

var (
	reviewOut   = declare("review.out", text("DIR"), unset, "folder for the page, the annotated record and review.json")
	reviewNodes = declare("review.nodes", whole[int64](1, review.MaxNodes), plain(review.DefaultNodes), "nodes to search in each position")
)

// Review returns a review's folder, which may be empty, and its options without the weights.
func (s *Settings) Review() (dir string, o review.Options, err error) {
	o.Nodes = reviewNodes.get(s)
	if o.Params, err = s.Params(); err != nil {
		return "", o, err
	}
	o.Theory, err = s.openTheory()
	return reviewOut.get(s), o, err
}
