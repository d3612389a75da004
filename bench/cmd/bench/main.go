// Command bench times airgen beside its peers, and prints ratios and allocations.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"runtime"

	"github.com/klauspost/cpuid/v2"

	"github.com/airgen/airgen/bench/internal/measure"
	"github.com/airgen/airgen/bench/internal/peers"
	"github.com/airgen/airgen/bench/internal/report"
	"github.com/airgen/airgen/bench/internal/workload"
)

func main() {
	log.SetFlags(0)
	selected := regexp.MustCompile("")
	flag.TextVar(selected, "case", selected, "run only the cases that match this `regexp`")
	rounds := flag.Int("rounds", 51, "the `number` of turns for each peer")
	file := flag.String("json", "", "also save the results in this `file`")
	flag.Parse()
	if flag.NArg() > 0 || *rounds < 1 {
		flag.Usage()
		os.Exit(2)
	}

	run, err := measureAll(selected, *rounds)
	if err == nil && *file != "" {
		err = save(run, *file)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func measureAll(selected *regexp.Regexp, rounds int) (report.Run, error) {
	// With one thread, no peer has a second core collect its garbage.
	runtime.GOMAXPROCS(1)
	defer runtime.KeepAlive(workload.IdleHeap())

	run := report.Run{Machine: machine(), Rounds: rounds}
	for _, c := range workload.All() {
		if !selected.MatchString(c.Name) {
			continue
		}
		calls := c.Calls()
		entrants, err := peers.For(c, calls)
		if err != nil {
			return run, err
		}
		result := measure.Case(c, calls, entrants, rounds)
		fmt.Println(result.Text())
		if c.Path == workload.Decode {
			run.Cases = append(run.Cases, result)
		} else {
			run.Paths = append(run.Paths, result)
		}
	}
	if len(run.Cases)+len(run.Paths) == 0 {
		return run, errors.New("-case matches no case")
	}
	fmt.Printf("%s\n%s", run.Machine, run.Summary())
	return run, nil
}

func machine() string {
	features := "without AVX2"
	switch {
	case cpuid.CPU.Has(cpuid.AVX512VBMI2):
		features = "with AVX-512"
	case cpuid.CPU.Has(cpuid.AVX2):
		features = "with AVX2"
	}
	return fmt.Sprintf("%s %s (%s/%s, %s)", cpuid.CPU.BrandName, features, runtime.GOOS, runtime.GOARCH, runtime.Version())
}

func save(run report.Run, file string) error {
	text, err := json.MarshalIndent(run, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(file, text, 0o644)
}
