// Command publish rewrites the manual's figures and chart from the results that bench saved.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/airgen/airgen/bench/internal/report"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 4 {
		log.Fatal("usage: publish DEFAULT.json PUREGO.json DOCS")
	}
	if err := publish(os.Args[1], os.Args[2], os.Args[3]); err != nil {
		log.Fatal(err)
	}
}

func publish(defaultFile, portableFile, docs string) error {
	run, err := load(defaultFile)
	if err != nil {
		return err
	}
	portable, err := load(portableFile)
	if err != nil {
		return err
	}

	pageFile := filepath.Join(docs, "performance.md")
	old, err := os.ReadFile(pageFile)
	if err != nil {
		return err
	}
	page, err := report.Page(string(old), run, portable)
	if err != nil {
		return fmt.Errorf("%s: %w", pageFile, err)
	}
	var chart bytes.Buffer
	if err := run.Chart(&chart); err != nil {
		return err
	}

	if err := os.WriteFile(pageFile, []byte(page), 0o644); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(docs, "performance.svg"), chart.Bytes(), 0o644)
}

func load(file string) (run report.Run, err error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return run, err
	}
	if err := json.Unmarshal(text, &run); err != nil {
		return run, fmt.Errorf("%s: %w", file, err)
	}
	return run, nil
}
