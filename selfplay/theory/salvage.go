package theory

import "slices"

// soundRecords returns a shard's records, or nil if it is damaged.
func (s *stored) soundRecords(shard int) []searchRecord {
	files, damage, err := s.readShard(shard)
	if err != nil || damage != nil {
		return nil
	}
	records, err := decodeShard(files, s.manifest.engines(shard))
	if err != nil {
		return nil
	}
	return records
}

// salvage adds to g, which holds the shards before the first damaged one, each later search
// whose position is still reached from the start. It returns those, with their positions renumbered.
func (s *stored) salvage(g *graph) (kept []searchRecord) {
	renumbered := map[nodeID]nodeID{}
	for id := range nodeID(len(g.nodes)) {
		renumbered[id] = id
	}
	// Positions before complete may have had a search in a damaged shard.
	var complete nodeID
	for i := s.damage[0].shard; i < len(s.manifest.Shards); i++ {
		records := s.soundRecords(i)
		if records == nil {
			complete = nodeID(len(g.nodes))
		}
		for _, r := range records {
			id, known := renumbered[r.position]
			parent, reached := renumbered[r.parent]
			// Only a position's first search lists its shallow move.
			first := slices.ContainsFunc(r.moves, func(m listedMove) bool { return m.move == r.shallow })
			switch {
			case !known && first && reached:
				id = nodeID(len(g.nodes))
			case !known:
				continue
			case id < complete: // r's bound leaves out the moves that a lost search listed
				r.rest, parent = g.nodes[id].rest, g.nodes[id].parent
			}
			stored := r.position
			if r.position, r.parent = id, parent; g.addRecords([]searchRecord{r}) == nil { // it fails if the parent's move is lost
				renumbered[stored], kept = id, append(kept, r)
			}
		}
	}
	return kept
}
