//go:build unix

package measure

import (
	"syscall"
	"time"
)

// clock is the processor time used so far. By the wall clock, a busy machine
// would charge the slow peers most, since long turns are interrupted most.
func clock() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only on a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
