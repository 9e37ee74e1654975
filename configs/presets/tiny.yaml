# Every stage of a run in a second or two. For tests: its figures mean little.
weights: material

run:
  generations: 1
  balance-games: 60
  refit-games: 20
  theory-positions: 50
  theory-nodes: 300

selfplay:
  games: 150
  nodes: 100
  opening: random

tune:
  iterations: 20
  validation: 0.15
  epochs: 2
  batch-size: 512

match:
  pairs: 20
  nodes: 100

study:
  replicas: 2
  refit-games: 20
  refit-pairs: 2
  nodes: [50, 100]
  games: 20
  theory-positions: 50
  theory-nodes: 300
  screen-positions: 1
  screen-nodes: 100
