# A first result in a few minutes: linear weights from nothing, and a report.
weights: material

run:
  generations: 1
  balance-games: 2400
  balance-nodes: 1000

selfplay:
  games: 5000
  nodes: 1000
  opening: random # varied positions teach more than good ones

match:
  pairs: 200
  nodes: 1000
