package configs_test

import (
	"fmt"

	"github.com/onekingshogi/oneking/configs"
)

func ExampleLoad() {
	settings, err := configs.Load(configs.Sources{
		Flags:   []configs.Flag{{Key: "workers", Name: "--workers", Values: []string{"4"}}},
		Environ: []string{"ONEKING_WORKERS=2", "ONEKING_RULES=KO,mutual_draw"},
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(settings.Workers(), settings.Rules())
	// Output: 4 mutual-draw,ko
}
