# Gives the built-in `nnue2` attack inputs, and trains it further. It made the built-in `nnue3`.
weights: nnue2
seed: 1

run:
  schedule: auto
  generations: 6

selfplay:
  opening: random
