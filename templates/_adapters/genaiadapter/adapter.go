// Package genaiadapter plugs the tools into Google's Gen AI SDK.
package genaiadapter

import (
	"context"
	"encoding/json"

	"google.golang.org/genai"

	"github.com/airgen/airgen/templates/internal/airgenadapt"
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

func (a Adapter) settings() airgenadapt.Settings {
	return airgenadapt.Settings{Guard: a.Guard, Offer: a.Offer, OnFailure: a.OnFailure, Forms: forms, Unwrap: unwrap}
}

// Tools returns the tools of a request.
func (a Adapter) Tools() []*genai.Tool {
	var functions []*genai.FunctionDeclaration
	for _, t := range a.settings().Tools() {
		function := airgenadapt.Envelope[genai.FunctionDeclaration](t)
		function.Name, function.Description, function.ParametersJsonSchema = t.Name, t.Description, t.Input
		functions = append(functions, &function)
	}
	if functions == nil {
		return nil
	}
	return []*genai.Tool{{FunctionDeclarations: functions}}
}

const malformedHint = "your last function call could not be parsed, so it did not run; send it again, with one JSON object as its arguments"

// Replies runs the function calls of a candidate in order, and returns the one content that answers them, or none.
// A call that Gemini could not parse has no name or id to answer to, so its refusal is text.
func (a Adapter) Replies(ctx context.Context, candidate *genai.Candidate) []*genai.Content {
	var parts []*genai.Part
	if candidate.Content != nil {
		for _, part := range candidate.Content.Parts {
			if part != nil && part.FunctionCall != nil {
				parts = append(parts, &genai.Part{FunctionResponse: a.reply(ctx, part.FunctionCall)})
			}
		}
	}
	if candidate.FinishReason == genai.FinishReasonMalformedFunctionCall {
		a.settings().Reject(ctx, &tools.Error{Issues: []tools.Issue{{Code: "syntax", Hint: malformedHint}}})
		parts = append(parts, genai.NewPartFromText(malformedHint))
	}
	if parts == nil {
		return nil
	}
	return []*genai.Content{genai.NewContentFromParts(parts, genai.RoleUser)}
}

func (a Adapter) reply(ctx context.Context, use *genai.FunctionCall) *genai.FunctionResponse {
	outcome := airgenadapt.Run[genai.FunctionResponse](ctx, a.settings(), callOf(use))
	if outcome.Own != nil {
		outcome.Own.ID, outcome.Own.Name = use.ID, use.Name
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
	return &genai.FunctionResponse{ID: use.ID, Name: use.Name, Response: map[string]any{key: value}}
}

func callOf(use *genai.FunctionCall) airgenadapt.Call {
	call := airgenadapt.Decoded(use.Name, use.Args)
	if len(use.PartialArgs) > 0 || use.WillContinue != nil && *use.WillContinue {
		call.Issues = airgenadapt.CutOff()
	}
	return call
}

func unwrap(result any) any {
	if part, ok := result.(*genai.Part); ok && part != nil && part.FunctionResponse != nil {
		return part.FunctionResponse
	}
	return result
}
