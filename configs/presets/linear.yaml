# Trains linear weights from nothing, until more generations gain little.
weights: material

run:
  generations: 8
  window: 2 # older games were played by much weaker weights
  balance-games: 5000
  balance-nodes: 1000

selfplay:
  games: 15k
  nodes: 500 # the fit gains more from many games than from deep ones
  opening: random

tune:
  model: linear

match:
  sprt: 0,25
  pairs: 1000
  nodes: 1000
