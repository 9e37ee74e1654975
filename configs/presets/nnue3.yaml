# Gives the built-in `nnue2` attack inputs, a second layer and 128 units, and trains it further. It made the built-in `nnue3`.
weights: nnue2
seed: 1

run:
  schedule: auto
  generations: 12

selfplay:
  opening: random

tune:
  width: 128
