# Trains a network from nothing. It made the built-in `nnue`. Linear generations
# come first, because they learn from far fewer games, and so give the first
# network a good teacher.
weights: material
seed: 1

run:
  generations: 19
  window: 2
  network-from: 4
  network-games: 40k
  network-window: 3
  # Early games are by weak players, and mislead a later fit. From here on the
  # players differ little, and a fit gains from every game there is.
  keep-from: 8
  balance-games: 2000
  balance-nodes: 1000

selfplay:
  games: 8000
  nodes: 400 # a fit gains more from many games than from deep ones
  opening: random

tune:
  epochs: 2 # each game is also seen in every later fit whose window holds it
  learning-rate: 0.002
  weight-decay: 0.15
  # A network can memorise how each game went on, so its targets stay nearer to
  # the position than suits linear weights.
  lookahead: 0.6
  blend: 0

match:
  sprt: 0,10 # late generations gain little
  pairs: 3000
  nodes: 400
