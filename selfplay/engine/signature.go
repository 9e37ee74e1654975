package engine

// Signature identifies how the engine plays. Datasets and workers compare it, so
// that the games of two engines are never mixed. A test ties it to a digest of
// the moves and scores of several node-limited games and of one deep search.
const Signature = 2113223065
