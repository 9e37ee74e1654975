# Trains a network from nothing. Linear generations come first, because they
# learn from far fewer games and so give the first network a good teacher.
weights: material

run:
  generations: 9
  network-from: 5
  network-games: 50k
  window: 3
  balance-games: 5000
  balance-nodes: 1000

selfplay:
  games: 8000
  nodes: 800
  opening: random

tune:
  epochs: 2 # each game is also seen in every later fit whose window holds it
  validation: 0.03

match:
  sprt: 0,25
  pairs: 1000
  nodes: 1000
