package main

import (
	"fmt"

	"example.com/app/tools"
)

func main() {
	_, err := tools.DecodeGetOrder(`{"id": 7}`)
	fmt.Println("good call:", err == nil)
	_, err = tools.DecodeGetOrder(`{"id": "7"}`)
	fmt.Println("bad call:", err == nil)
	for _, tool := range tools.Tools() {
		fmt.Println(tool.Name)
	}
}
