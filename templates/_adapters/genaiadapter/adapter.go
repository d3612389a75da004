// Package genaiadapter plugs the tools into Google's Gen AI SDK.
package genaiadapter

import (
	"context"
	"encoding/json"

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
}

// A Runner is an Adapter with more ways to answer.
type Runner struct {
	Adapter
	// Parallel is how many calls of one turn may run at once. Zero runs them one after another.
	Parallel int
	// Fallback answers a call to a tool that the Guard does not have, as a handler would. It can be the Call
	// method of another Guard. Nil refuses such calls.
	Fallback func(ctx context.Context, tool string, arguments []byte) (any, error)
}

// ErrUnknownTool is what a Fallback returns for a name that it does not know either. The call is then refused.
var ErrUnknownTool = adapt.ErrUnknownTool

func (r Runner) settings() adapt.Settings {
	return adapt.Settings{
		Pipeline: tools.AirgenPipeline(r.Guard), Offer: r.Offer, OnFailure: r.OnFailure,
		Fallback: r.Fallback, Parallel: r.Parallel,
		Forms: forms, Unwrap: unwrap,
	}
}

// Tools returns the tools of a request.
func (a Adapter) Tools() []*genai.Tool {
	var functions []*genai.FunctionDeclaration
	for _, t := range (Runner{Adapter: a}).settings().Offered() {
		function := adapt.Envelope[genai.FunctionDeclaration](t)
		function.Name, function.Description, function.ParametersJsonSchema = t.Name, t.Description, t.Input
		functions = append(functions, &function)
	}
	if functions == nil {
		return nil
	}
	return []*genai.Tool{{FunctionDeclarations: functions}}
}

// Replies runs the function calls of a candidate in order, and returns the one content that answers them, or none.
// A call that Gemini could not parse has no name or id to answer to, so its refusal is text.
func (a Adapter) Replies(ctx context.Context, candidate *genai.Candidate) []*genai.Content {
	return Runner{Adapter: a}.Replies(ctx, candidate)
}

const malformedHint = "your last function call could not be parsed, so it did not run; send it again, with one JSON object as its arguments"

// Replies is [Adapter.Replies] with the Runner's options.
func (r Runner) Replies(ctx context.Context, candidate *genai.Candidate) []*genai.Content {
	var calls []adapt.Call
	for _, part := range partsOf(candidate) {
		if part != nil && part.FunctionCall != nil {
			calls = append(calls, callOf(candidate, part.FunctionCall))
		}
	}
	parts := r.answer(ctx, calls)
	if candidate.FinishReason == genai.FinishReasonMalformedFunctionCall {
		if r.Guard != nil && r.Guard.OnReject != nil {
			r.Guard.OnReject(ctx, &tools.Error{Issues: []tools.Issue{{Code: "syntax", Hint: malformedHint}}})
		}
		parts = append(parts, genai.NewPartFromText(malformedHint))
	}
	if parts == nil {
		return nil
	}
	return []*genai.Content{genai.NewContentFromParts(parts, genai.RoleUser)}
}

// Reply runs one function call of a candidate, and returns the part that answers it. The candidate says whether it
// may run.
func (r Runner) Reply(ctx context.Context, candidate *genai.Candidate, use *genai.FunctionCall) *genai.Part {
	return r.answer(ctx, []adapt.Call{callOf(candidate, use)})[0]
}

func (r Runner) answer(ctx context.Context, calls []adapt.Call) (parts []*genai.Part) {
	for i, outcome := range adapt.RunAll[genai.FunctionResponse](ctx, r.settings(), calls) {
		response := responseOf(outcome)
		response.ID, response.Name = calls[i].ID, calls[i].Tool
		parts = append(parts, &genai.Part{FunctionResponse: response})
	}
	return parts
}

func responseOf(outcome adapt.Outcome[genai.FunctionResponse]) *genai.FunctionResponse {
	if outcome.Own != nil {
		return outcome.Own
	}
	key := "output"
	if outcome.IsError {
		key = "error"
	}
	var value any = outcome.Text
	if outcome.IsJSON {
		value = json.RawMessage(outcome.Text)
	}
	return &genai.FunctionResponse{Response: map[string]any{key: value}}
}

func partsOf(candidate *genai.Candidate) []*genai.Part {
	if candidate.Content == nil {
		return nil
	}
	return candidate.Content.Parts
}

func callOf(candidate *genai.Candidate, use *genai.FunctionCall) adapt.Call {
	call := adapt.Decoded(use.Name, use.Args)
	call.ID = use.ID
	if len(use.PartialArgs) > 0 || use.WillContinue != nil && *use.WillContinue {
		call.Issues = adapt.CutOff()
	}
	// Gemini sends only calls that it has parsed, so a limit cuts none.
	return adapt.EndingOf(string(candidate.FinishReason)).Mark(call, false)
}

func unwrap(result any) any {
	if part, ok := result.(*genai.Part); ok && part != nil && part.FunctionResponse != nil {
		return part.FunctionResponse
	}
	return result
}
