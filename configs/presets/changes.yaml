# Which game is better? It compares each change for designers with the standard
# rules: `oneking study --config changes --out DIR`.
study:
  rules: [standard, first-checker, free-king, no-counter, no-take, king-middle, no-drop-check, pawn-mate]
  nodes: [250, 1000] # the second shows whether depth holds up
  games: 720
  depth-pairs: 480
  refit-games: 10k # a change leaves the weights more to learn than a reading does
