# Trains the built-in `nnue3` further. It made the built-in `nnue4`.
weights: nnue3
seed: 4

run:
  schedule: auto
  generations: 28

selfplay:
  opening: random
