package mcpcall

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"sync"
	"time"
)

// AskOptions are the settings for asking a client's user. The zero value suits one process.
type AskOptions struct {
	// Timeout is how long the user has to answer. Zero is ten minutes.
	Timeout time.Duration
	// Caller names who is calling; only the same caller can bring the answer. Nil takes the user that the SDK has
	// authenticated, else the Authorization header, else the session.
	Caller func(context.Context) string
	// Key seals the state that a client brings back with the answer. Replicas share one, of at least 32 random
	// bytes, and then need Spend too. Nil is a key that only the adapter from this AskUser has.
	Key []byte
	// Spend records that the question id has been answered, and reports whether that is the first time. It must be
	// atomic over all replicas, and may forget id once no replica's clock is before expires. Nil uses memory.
	Spend func(ctx context.Context, id string, expires time.Time) (first bool, err error)
}

// An Asking is one server's AskOptions, with what it uses where they are unset. Two share nothing, so a yes to one
// server's question runs nothing on another.
type Asking struct {
	AskOptions
	ownKey   []byte
	answered memoryStore
}

// NewAsking copies options, which may be nil.
func NewAsking(options *AskOptions) *Asking {
	asking := &Asking{ownKey: []byte(rand.Text() + rand.Text())}
	if options != nil {
		asking.AskOptions = *options
	}
	return asking
}

const (
	defaultTimeout = 10 * time.Minute
	keySize        = 32
)

// check reports settings under which one yes could run twice, or a state could be forged.
func (o AskOptions) check() error {
	switch {
	case o.Key != nil && len(o.Key) < keySize:
		return fmt.Errorf("AskOptions.Key has %d bytes, and needs at least %d", len(o.Key), keySize)
	case o.Key != nil && o.Spend == nil:
		return errors.New("AskOptions.Key needs AskOptions.Spend, or each replica would take the same answer once")
	case o.Timeout < 0:
		return errors.New("AskOptions.Timeout is negative")
	}
	return nil
}

func (o AskOptions) timeout() time.Duration {
	return cmp.Or(o.Timeout, defaultTimeout)
}

// A memoryStore is the default for AskOptions.Spend.
type memoryStore struct {
	mu      sync.Mutex
	expires map[string]time.Time
	sweepAt int // the size at which expired ids are next dropped
}

func (m *memoryStore) spend(_ context.Context, id string, expires time.Time) (bool, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if _, seen := m.expires[id]; seen {
		return false, nil
	}
	if m.expires == nil {
		m.expires = map[string]time.Time{}
	}
	if len(m.expires) >= m.sweepAt {
		now := time.Now()
		maps.DeleteFunc(m.expires, func(_ string, t time.Time) bool { return t.Before(now) })
		m.sweepAt = 2*len(m.expires) + 1
	}
	m.expires[id] = expires
	return true, nil
}
