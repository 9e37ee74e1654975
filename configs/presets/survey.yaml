# The default of `oneking study`: the standard rules and each departure, at two
# strengths. Each set of rules gets a small theory.
study:
  rules: [standard, mutual-draw, ko, king-only, no-hand]
  nodes: [250, 1000]
  games: 1200
  sensitivity: true
