# What would make the game fairer? It screens every square for the King, every
# first move as a pie-rule offer, and Sente without each piece, and plays the
# most even of each family: `oneking study --config setups --out DIR`.
study:
  rules: [standard]
  setups: [king, pie, handicap]
  nodes: [1000]
  games: 600
  theory-positions: 800
  theory-nodes: 30k
