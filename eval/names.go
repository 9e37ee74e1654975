package eval

import (
	"fmt"
	"sync"

	"github.com/onekingshogi/oneking/rules"
)

// FeatureName returns the name under which a weights file lists a feature.
func FeatureName(feature int) string { return featureNames()[feature] }

var directionNames = []string{"front", "front_side", "side", "back_side", "back"}

// featureNames lists the groups in the order of their constants.
var featureNames = sync.OnceValue(func() []string {
	kinds := labels(len(ownedKinds), func(i int) string { return ownedKinds[i].String() })
	held, sides := kinds[:7], []string{"mover", "opponent"}
	squares := labels(45, func(i int) string { return rules.Square(i).String() })
	numbers := labels(9, func(i int) string { return fmt.Sprint(i) })
	levels := append(numbers[:escapeLevels-1:escapeLevels-1], fmt.Sprint(escapeLevels-1, "+"))
	aside := labels(9, func(i int) string { return fmt.Sprint("aside", i) })
	ranks := labels(17, func(i int) string {
		if i < 8 {
			return fmt.Sprint("past", 8-i)
		}
		return fmt.Sprint("short", i-8)
	})

	var names []string
	group := func(name string, axes ...[]string) {
		members := []string{name}
		for _, axis := range axes {
			shorter := members
			members = labels(len(shorter)*len(axis), func(i int) string { return shorter[i/len(axis)] + "." + axis[i%len(axis)] })
		}
		names = append(names, members...)
	}
	group("tempo")
	group("board", kinds)
	group("hand", held)
	group("holding", sides, held, []string{"1", "2+"})
	group("king", squares)
	group("escapes", sides, numbers)
	group("counter_checks", sides, numbers)
	group("pinned", sides)
	group("discovery", sides)
	group("threat", sides, held, levels)
	group("drop_check", sides, held, levels)
	group("neighbour", directionNames, []string{"empty", "mover", "opponent"}, []string{"free", "by_mover", "by_opponent", "by_both"})
	group("square", classNames, squares)
	group("relative", sides, classNames, aside, ranks)
	return names
})

var featureIndex = sync.OnceValue(func() map[string]int {
	index := make(map[string]int, NumFeatures)
	for i, name := range featureNames() {
		index[name] = i
	}
	return index
})

func labels(n int, label func(int) string) []string {
	all := make([]string, n)
	for i := range all {
		all[i] = label(i)
	}
	return all
}
