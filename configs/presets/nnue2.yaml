# Trains the built-in `nnue` further, on games of its own. It made the built-in `nnue2`.
weights: nnue
seed: 1

run:
  generations: 1
  window: 2
  balance-games: 2000
  balance-nodes: 1000

selfplay:
  games: 120k
  nodes: 400
  opening: random

tune:
  epochs: 2
  # The start has learnt from five times as many games, and a gentle fit keeps that.
  learning-rate: 0.0007
  weight-decay: 0.05
  lookahead: 0.8
  blend: 0

match:
  sprt: 0,10
  pairs: 3000
  nodes: 400
