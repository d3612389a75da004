package gen_test

import (
	"fmt"
	"log"

	"github.com/airgen/airgen/gen"
)

func ExampleGenerate() {
	// With Check, Generate only reports what it would write.
	changes, diagnostics, err := gen.Generate([]string{"testdata/get_order.json"}, gen.GenerateOptions{Out: "tools", Check: true})
	for _, d := range diagnostics {
		fmt.Println(d)
	}
	if err != nil {
		log.Fatal(err)
	}
	if len(changes) > 0 {
		fmt.Println("generated code is", changes[0].State)
	}
	// Output: generated code is missing
}
