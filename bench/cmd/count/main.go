// Command count is the program whose instructions arm.sh counts. "count calls" prints a sample of the workload,
// and "count" decodes what it reads of that, so that making the calls need not be traced.
package main

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/airgen/airgen/bench/internal/subject"
	"github.com/airgen/airgen/bench/internal/tools"
	"github.com/airgen/airgen/bench/internal/workload"
)

const callsOfACase = 2

// No JSON text has either separator.
const endOfCase, endOfField = "\x01", "\x00"

func main() {
	log.SetFlags(0)
	if len(os.Args) > 1 {
		printCalls()
		return
	}
	input, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	runtime.LockOSThread()
	debug.SetGCPercent(-1)
	for record := range bytes.SplitSeq(bytes.TrimSuffix(input, []byte(endOfCase)), []byte(endOfCase)) {
		fields := bytes.Split(record, []byte(endOfField))
		if err := count(string(fields[0]), fields[1:]); err != nil {
			log.Fatal(err)
		}
	}
}

func printCalls() {
	for _, c := range workload.Cases() {
		if !c.Refused {
			fmt.Printf("%s%s%s%s", c.Tool, endOfField, bytes.Join(c.Calls()[:callsOfACase], []byte(endOfField)), endOfCase)
		}
	}
}

// count prints the name of a tool, and has the trace show one stretch for decoding each call and one for encoding it.
func count(tool string, calls [][]byte) error {
	fmt.Println(tool)
	decode := subject.Decoders[tool]
	for _, call := range calls {
		value, err := tools.Decode(tool, call) // which builds the tool's tables
		if err != nil {
			return err
		}
		if _, err := value.MarshalJSON(); err != nil { // which grows the encoder's buffer
			return err
		}
		mark()
		_ = decode(call)
		mark()
		_, _ = value.MarshalJSON()
		mark()
	}
	return nil
}

//go:noinline
func mark() {}
