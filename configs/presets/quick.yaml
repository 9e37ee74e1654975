# A first result in a few minutes: linear weights from nothing, then a network, and a report.
weights: material

run:
  schedule: auto
  balance-games: 600
  balance-nodes: 1000

selfplay:
  opening: random # varied positions teach more than good ones
  # These sizes, and the match's, are those of a fixed schedule.
  games: 5000
  nodes: 1000

match:
  pairs: 200
  nodes: 1000
