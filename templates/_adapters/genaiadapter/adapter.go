// Package genaiadapter plugs the tools into Google's Gen AI SDK.
package genaiadapter

import (
	"context"
	"errors"
	"fmt"

	"google.golang.org/genai"

	"github.com/airgen/airgen/airgenrt/adapt"
	"github.com/airgen/airgen/templates/internal/tools"
)

// An Adapter offers the tools and answers calls to them. A refusal or a failure is a result that the model reads.
// A handler may return a string, any JSON value, or a [genai.FunctionResponse], alone or in its part.
type Adapter struct {
	// Guard checks each call and runs its handler. It is required.
	Guard *tools.Guard
	// Offer picks the tools to offer; a call to any other is refused. Nil offers all.
	Offer func(tool string) bool
	// OnFailure is told of a handler's error, and returns what the model may read of it, or "" for nothing.
	// Nil logs the error with log/slog.
	OnFailure func(ctx context.Context, tool string, err error) string
	// Parallel is how many calls of one turn may run at once. Zero runs them one after another.
	Parallel int
	// Fallback answers a call to a tool that the Guard does not have, as a handler would. It can be the Call
	// method of another Guard. Nil refuses such calls.
	Fallback func(ctx context.Context, tool string, arguments []byte) (any, error)
	// TextOnly leaves attachments out and says so, for a model before Gemini 3, which takes none in a result.
	TextOnly bool
}

// ErrUnknownTool is what a Fallback returns for a name that it does not know either. The call is then refused.
var ErrUnknownTool = adapt.ErrUnknownTool

func (a Adapter) settings() adapt.Settings {
	return adapt.Settings{
		Pipeline: tools.AirgenPipeline(a.Guard), NoGuard: a.Guard == nil, Offer: a.Offer, OnFailure: a.OnFailure,
		Fallback: a.Fallback, Parallel: a.Parallel, Forms: forms, Unwrap: unwrap, Carries: carries, TextOnly: a.TextOnly,
	}
}

// Tools returns the tools of a request.
func (a Adapter) Tools() []*genai.Tool {
	var functions []*genai.FunctionDeclaration
	for _, t := range a.settings().Offered() {
		function := adapt.Envelope[genai.FunctionDeclaration](t)
		function.Name, function.Description, function.ParametersJsonSchema = t.Name, t.Description, t.Input
		functions = append(functions, &function)
	}
	if functions == nil {
		return nil
	}
	return []*genai.Tool{{FunctionDeclarations: functions}}
}

// A Turn is a response of the model, answered:
//
//	Messages // to append to the conversation: the model's own turn, ready to send, and then Replies
//	Replies  // the answers to its calls
//	Response // the turn as the SDK has it
//	Done     // the model waits for nothing from the adapter
type Turn = adapt.Exchange[*genai.GenerateContentResponse, *genai.Content]

// Turn runs the function calls of a response's first candidate. Without one it fails, and after an error no call has
// run.
func (a Adapter) Turn(ctx context.Context, response *genai.GenerateContentResponse) (Turn, error) {
	if len(response.Candidates) == 0 {
		if feedback := response.PromptFeedback; feedback != nil {
			return Turn{}, fmt.Errorf("the prompt was blocked: %s", feedback.BlockReason)
		}
		return Turn{}, errors.New("the response has no candidate")
	}
	candidate := response.Candidates[0]
	turn := turnOf(candidate)
	replies, err := adapt.RunTurn[result](ctx, a.settings(), turn)
	if err != nil {
		return Turn{}, err
	}
	return adapt.NewExchange(response, turn, ownContents(candidate, replies), a.contentsOf(ctx, candidate, replies)), nil
}

// Replies is Turn for a program that writes the history itself. It returns the one content that answers the calls as
// they came, or none.
func (a Adapter) Replies(ctx context.Context, candidate *genai.Candidate) []*genai.Content {
	return a.contentsOf(ctx, candidate, adapt.Replies[result](ctx, a.settings(), turnOf(candidate)))
}

// Reply runs one function call of a candidate, and returns the part that answers it. The candidate says whether it
// may run.
func (a Adapter) Reply(ctx context.Context, candidate *genai.Candidate, use *genai.FunctionCall) *genai.Part {
	return partOf(adapt.ReplyTo[result](ctx, a.settings(), turnOf(candidate), callOf(use)))
}

const malformedHint = "your last function call could not be parsed, so it did not run; send it again, with one JSON object as its arguments"

// contentsOf also answers a call that Gemini could not parse. That has no name or id, so its refusal is text.
func (a Adapter) contentsOf(ctx context.Context, candidate *genai.Candidate, replies []adapt.Reply[result]) []*genai.Content {
	parts := adapt.Each(replies, partOf)
	if candidate.FinishReason == genai.FinishReasonMalformedFunctionCall {
		if a.Guard != nil && a.Guard.OnReject != nil {
			a.Guard.OnReject(ctx, &tools.Error{Issues: []tools.Issue{{Code: "syntax", Hint: malformedHint}}})
		}
		parts = append(parts, genai.NewPartFromText(malformedHint))
	}
	return contents(parts, genai.RoleUser)
}
