# Sente's score on the built-in theory by strength, and how far it moves with
# the margin and the weights: `oneking study --config strength --out DIR`.
study:
  rules: [standard]
  opening: built-in
  replicas: 0 # the weights and the theory are the built-in ones
  nodes: [1500, 2000, 3000, 16000, 64000]
  games: 600
  games-at: [16000=240, 64000=150]
  focus-nodes: 2000
  sensitivity: true
