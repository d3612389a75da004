//go:build !unix

package measure

import "time"

var started = time.Now()

// clock is the time elapsed: Windows counts processor time too coarsely for a turn.
func clock() time.Duration { return time.Since(started) }
