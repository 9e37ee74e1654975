# Every reading of the rules at three strengths, each from a theory of its own.
# A cell plays as many games as its precision needs, while its lines allow.
weights: best
study:
  rules: [standard, mutual-draw, ko, king-only, no-hand, "ko,mutual-draw"]
  nodes: [250, 1000, 4000]
  precision: 3 # points either way: about 1,070 games at most, fewer with many draws
  # The standard rules get about 9,600 games at one strength.
  focus-precision: 1
  focus-nodes: 1000
  theory-positions: 3000
  sensitivity: true
