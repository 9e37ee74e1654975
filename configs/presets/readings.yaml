# Every reading of the rules at one strength, from deeper theories:
# `oneking study --config readings --out DIR`.
study:
  rules: [standard, mutual-draw, ko, king-only, no-hand, "ko,mutual-draw"]
  nodes: [1500]
  games: 600
  theory-positions: 1200
  theory-nodes: 50k
