# Every reading of the rules at three strengths. A cell gets as many games and
# replicas as its precision needs, which takes hours.
weights: best
study:
  rules: [standard, mutual-draw, ko, king-only, no-hand, "ko,mutual-draw"]
  nodes: [250, 1000, 4000]
  precision: 3 # points either way
  focus-precision: 1 # for the standard rules at one strength
  focus-nodes: 1000
  theory-positions: 1000
  theory-nodes: 40k
  sensitivity: true
