package configs

import "github.com/onekingshogi/oneking/selfplay/engine/solver"

var (
	solveChecksOnly = declare("solve.checks-only", toggle(), "false", "the winner must check with every move, as in a tsume problem")
	solvePlies      = declare("solve.plies", count(1, solver.MaxPlies-1), unset, "look only for a win in at most so many plies")
	solveAnyLength  = declare("solve.any-length", toggle(), "false", "stop at the first proof, and do not look for the shortest")
	solveNodes      = declare("solve.nodes", whole[int64](1, 1e15), unset, "the most nodes to search; 10M unless a budget is given")
	solveBudget     = declare("solve.budget", duration(), unset, "the most time to spend, such as 30s")
	solveMemory     = declare("solve.memory", count(1, solver.MaxMemoryMB), "256", "megabytes for the solver's table and proof")
)

// Solve returns the solver's limits, and its memory in megabytes.
func (s *Settings) Solve() (limits solver.Limits, memoryMB int) {
	limits = solver.Limits{
		ChecksOnly: solveChecksOnly.get(s), Plies: solvePlies.get(s), AnyLength: solveAnyLength.get(s),
		Nodes: solveNodes.get(s), Time: solveBudget.get(s),
	}
	if limits.Nodes == 0 && limits.Time == 0 {
		limits.Nodes = 10_000_000
	}
	return limits, solveMemory.get(s)
}
