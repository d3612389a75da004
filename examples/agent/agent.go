// Package agent holds one agent loop for each model SDK. A loop sends a prompt, answers the model's tool calls
// through an adapter until there are none, and returns the model's last text.
package agent

import "errors"

// maxTurns ends a conversation in which the model never stops calling tools.
const maxTurns = 10

var (
	errTooLong  = errors.New("the model kept calling tools")
	errNoAnswer = errors.New("the model gave no answer")
)
