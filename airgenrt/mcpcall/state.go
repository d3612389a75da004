package mcpcall

import (
	"bytes"
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"runtime/debug"
	"strings"
	"time"

	"github.com/airgen/airgen/airgenrt/adapt"
	"github.com/airgen/airgen/airgenrt/guard"
)

const statePrefix = "airgen2." // tells this state from one that a handler has handed out itself

// A state is what the server must remember of a question. The client keeps it, and can neither read nor change it.
type state struct {
	ID      string
	Expires time.Time
	Ticket  guard.Ticket // without its arguments, which encoding/json would inflate
}

func (a *Asking) cipher() (cipher.AEAD, error) {
	secret := a.Key
	if secret == nil {
		secret = a.ownKey
	}
	key, err := hkdf.Key(sha256.New, secret, nil, statePrefix, keySize)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

// binding is what must be the same in the request that gets a state and in the one that brings it back.
func binding(caller string, call adapt.Call) []byte {
	return fmt.Appendf(nil, "%q %q %s", caller, call.Tool, canonical(call.Arguments))
}

// canonical sorts the keys of JSON, since a client may write the same arguments in another order.
func canonical(arguments []byte) []byte {
	decoder := json.NewDecoder(bytes.NewReader(arguments))
	decoder.UseNumber()
	var value any
	if json.Valid(arguments) && decoder.Decode(&value) == nil {
		arguments, _ = json.Marshal(value) // it was JSON
	}
	return arguments
}

// seal writes a state on one line. The ticket's arguments follow only if they are not the call's own, which come back
// with the answer in any case: twice, a large call would outgrow the server's limit on a request.
func (a *Asking) seal(ticket guard.Ticket, caller string, call adapt.Call) (string, error) {
	aead, err := a.cipher()
	if err != nil {
		return "", err
	}
	arguments := ticket.Arguments
	if ticket.Arguments = nil; bytes.Equal(canonical(arguments), canonical(call.Arguments)) {
		arguments = nil
	}
	line, err := json.Marshal(state{ID: rand.Text(), Expires: time.Now().Add(a.timeout()), Ticket: ticket})
	if err != nil {
		return "", err
	}
	sealed := aead.Seal(nil, nil, fmt.Appendf(line, "\n%s", arguments), binding(caller, call))
	return statePrefix + base64.RawURLEncoding.EncodeToString(sealed), nil
}

// redeem opens a state, and records that its question has been answered.
func (a *Asking) redeem(ctx context.Context, sealed string, r Request) (_ guard.Ticket, err error) {
	defer func() { // Caller and Spend run here before adapt.Run, which recovers the panics of all other hooks
		if value := recover(); value != nil {
			err = fmt.Errorf("panic: %v\n%s", value, debug.Stack())
		}
	}()
	aead, err := a.cipher()
	if err != nil {
		return guard.Ticket{}, err
	}
	var s state
	text, err := base64.RawURLEncoding.DecodeString(strings.TrimPrefix(sealed, statePrefix))
	if err == nil {
		text, err = aead.Open(nil, nil, text, binding(a.caller(ctx, r), r.Call))
	}
	line, arguments, _ := bytes.Cut(text, []byte("\n"))
	if err != nil || json.Unmarshal(line, &s) != nil {
		return guard.Ticket{}, errForeignState
	}
	if s.Ticket.Arguments = arguments; len(arguments) == 0 {
		s.Ticket.Arguments = r.Call.Arguments
	}
	spend := a.Spend
	if spend == nil {
		spend = a.answered.spend
	}
	first, err := spend(ctx, s.ID, s.Expires)
	switch {
	case err != nil:
		return guard.Ticket{}, fmt.Errorf("AskOptions.Spend: %w", err)
	case !time.Now().Before(s.Expires): // after spend, which may have forgotten an id that expired a moment ago
		return guard.Ticket{}, errTooLate
	case !first:
		return guard.Ticket{}, errAnsweredBefore
	}
	return s.Ticket, nil
}
