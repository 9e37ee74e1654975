# Trains linear weights from nothing. It made the built-in `linear`.
weights: material
seed: 1

run:
  generations: 5
  window: 2 # older games were played by much weaker weights
  balance-games: 2000
  balance-nodes: 1000

selfplay:
  games: 8000
  nodes: 400 # a fit gains more from many games than from deep ones
  opening: random

match:
  sprt: 0,25
  pairs: 600
  nodes: 400
