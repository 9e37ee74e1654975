package configs

import "github.com/onekingshogi/oneking/analysis/problems"

var (
	problemsOut   = declare("problems.out", text("DIR"), unset, "folder for problems.json and the page")
	problemsGames = declare("problems.games", count(1, 1e9), unset, "how many won games to mine; all if not given")
	problemsKeep  = declare("problems.keep", count(1, 10_000), plain(problems.DefaultKeep), "the most problems to keep")
	problemsNodes = declare("problems.nodes", whole[int64](1, problems.MaxNodes), plain(problems.DefaultNodes),
		"the solver's limit for each question; more finds longer problems")
)

// Problems returns the options for mining the given datasets.
func (s *Settings) Problems(data []string) (problems.Options, error) {
	if err := s.recallGoals(problemsOut.get(s), problemsGames.name, problemsKeep.name); err != nil {
		return problems.Options{}, err
	}
	o := problems.Options{Data: data, Out: problemsOut.get(s), Games: problemsGames.get(s), Keep: problemsKeep.get(s)}
	if problemsNodes.chosen(s) { // otherwise a folder keeps its own
		o.Nodes = problemsNodes.get(s)
	}
	return o, problemsOut.required(s)
}
