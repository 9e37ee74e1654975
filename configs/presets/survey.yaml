# The default of `oneking study`: the standard rules and each departure, at two
# strengths. It is sized for about ten minutes on two cores.
study:
  rules: [standard, mutual-draw, ko, king-only, no-hand]
  nodes: [250, 1000]
  games: 600
  sensitivity: false
