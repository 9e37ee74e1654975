package selfplay

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

// playVersion changes whenever this package would choose other openings, or
// other sizes of hash table or shard, for the same setup.
const playVersion = 1

// The names in a dataset's settings for what differs between players A and B.
var paramsSettings, filesSettings = [2]string{"params-a", "params-b"}, [2]string{"files-a", "files-b"}

const limitsSeparator = " against "

// signature identifies the parts of this build that decide the games.
func signature() string { return fmt.Sprintf("%v/%d", engine.Signature, playVersion) }

// Spec returns the description that a dataset of the job's games has.
func (j *Job) Spec() dataset.Spec {
	s := &j.setup
	spec := dataset.Spec{
		Kind: dataset.KindSelfplay, Rules: s.Rules, Seed: *s.Seed, Engine: signature(), Start: s.Start,
		Opening: s.Opening.Policy, ShardGames: shardGames(j.players), Weights: slices.Clone(j.identities),
		Settings: map[string]string{"max-plies": strconv.Itoa(s.MaxPlies), "opening-plies": strconv.Itoa(max(s.Opening.Plies, 0))},
	}
	if _, sampled := s.Opening.plies(); sampled > 0 {
		spec.Settings["margin"], spec.Settings["choices"] = strconv.Itoa(s.Opening.Margin), strconv.Itoa(s.Opening.Choices)
	}
	if j.source.theory != nil {
		j.describeTheory(&spec)
	} else if j.source.hash != "" {
		spec.Opening, spec.Settings["opening-file"] = listInOrder, j.source.hash
		if j.source.shuffled {
			spec.Opening = listShuffled
		}
	}
	if j.source.book != nil {
		spec.Opening = "book"
	}
	if j.paired != nil {
		spec.Kind = dataset.KindMatch
	}
	if s.Vary && j.source.theory == nil {
		spec.Settings["vary"] = "true"
	}
	for i, p := range j.players {
		spec.Settings[paramsSettings[i]], spec.Settings[filesSettings[i]] = p.OptionsText(), p.Files
	}
	if a := j.players[0].OptionsText(); a == j.players[len(j.players)-1].OptionsText() {
		spec.Settings["params"], spec.Settings[paramsSettings[0]], spec.Settings[paramsSettings[1]] = a, "", ""
	}
	maps.DeleteFunc(spec.Settings, func(_, value string) bool { return value == "" })
	switch a, b := j.players[0].Limits, j.players[len(j.players)-1].Limits; {
	case a != b:
		spec.Settings["limits"] = a.String() + limitsSeparator + b.String()
	case a != Limits{Nodes: a.Nodes}:
		spec.Settings["limits"] = a.String()
	default:
		spec.Nodes = a.Nodes
	}
	return spec
}

// SplitSpec divides the spec of a match into what describes each player, and the rest.
// A player's part is the same whoever the opponent is. Its settings are "limits",
// "params" and, if they were recorded, "files".
func SplitSpec(spec dataset.Spec) (players [2]dataset.Spec, rest dataset.Spec) {
	settings := spec.Settings
	limits := strings.Split(cmp.Or(settings["limits"], Limits{Nodes: spec.Nodes}.String()), limitsSeparator)
	for i, text := range limits {
		if rest, found := strings.CutPrefix(text, "1 nodes"); found { // as releases wrote it
			limits[i] = "1 node" + rest
		}
	}
	for i, w := range spec.Weights[:min(2, len(spec.Weights))] {
		players[i] = dataset.Spec{Weights: []dataset.Weights{w}, Settings: map[string]string{
			"limits": limits[i%len(limits)], "params": cmp.Or(settings["params"], settings[paramsSettings[i]]), "files": settings[filesSettings[i]],
		}}
	}
	spec.Weights, spec.Nodes, spec.Settings = nil, 0, maps.Clone(settings)
	for _, name := range slices.Concat([]string{"limits", "params"}, paramsSettings[:], filesSettings[:]) {
		delete(spec.Settings, name)
	}
	return players, spec
}
