// Package genkitadapter plugs the tools into Genkit.
package genkitadapter

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/firebase/genkit/go/ai"

	"github.com/airgen/airgen/airgenrt/adapt"
	"github.com/airgen/airgen/templates/internal/tools"
)

// An Adapter offers the tools and answers calls to them. A refusal or a failure is a result that the model reads.
// A handler may return a string, any JSON value, or an [ai.ToolResponse].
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
}

// ErrUnknownTool is what a Fallback returns for a name that it does not know either. The call is then refused.
var ErrUnknownTool = adapt.ErrUnknownTool

type result = ai.ToolResponse

func (a Adapter) settings() adapt.Settings {
	return adapt.Settings{
		Pipeline: tools.AirgenPipeline(a.Guard), NoGuard: a.Guard == nil, Offer: a.Offer, OnFailure: a.OnFailure,
		Fallback: a.Fallback, Parallel: a.Parallel, Forms: forms,
	}
}

var errRunByGenkit = errors.New("the call did not run: give the response to genkitadapter.Adapter.Turn")

// Options returns the options of genkit.Generate that offer the tools, with others for the Fallback to answer, and
// leave the calls to Turn. Genkit's own loop would run calls after a refusal, and end at the first invalid one.
func (a Adapter) Options(others ...ai.ToolRef) []ai.GenerateOption {
	offered := slices.Clone(others)
	refuse := func(*ai.ToolContext, any) (any, error) { return nil, errRunByGenkit }
	for _, t := range a.settings().Offered() {
		offered = append(offered, ai.NewTool(t.Name, t.Description, refuse, ai.WithInputSchema(adapt.Convert[map[string]any](t.Input))))
	}
	return []ai.GenerateOption{ai.WithTools(offered...), ai.WithReturnToolRequests(true)}
}

// A Turn is a response of the model, answered:
//
//	Messages // to append to the conversation: the model's own turn, ready to send, and then Replies
//	Replies  // the answers to its calls
//	Response // the turn as the SDK has it
//	Done     // the model waits for nothing from the adapter
type Turn = adapt.Exchange[*ai.ModelResponse, *ai.Message]

// Turn runs the tool requests of a response. After an error none has run.
func (a Adapter) Turn(ctx context.Context, response *ai.ModelResponse) (Turn, error) {
	turn := adapt.Turn{Ending: adapt.EndingOf(string(response.FinishReason))}
	var parts, answers []*ai.Part
	if response.Message != nil {
		parts = slices.Clone(response.Message.Content)
	}
	for _, part := range parts {
		if part.IsToolRequest() {
			turn.Calls = append(turn.Calls, callOf(part.ToolRequest))
		}
	}
	replies, err := adapt.RunTurn[result](ctx, a.settings(), turn)
	if err != nil {
		return Turn{}, err
	}
	for i, part := range parts {
		if part.IsToolRequest() {
			reply, edited := replies[len(answers)], *part
			edited.ToolRequest = &ai.ToolRequest{Ref: reply.ID, Name: reply.Tool, Input: adapt.Convert[map[string]any](json.RawMessage(reply.Arguments))}
			parts[i], answers = &edited, append(answers, partOf(reply))
		}
	}
	var own, answered []*ai.Message
	if len(parts) > 0 {
		own = append(own, ai.NewMessage(ai.RoleModel, response.Message.Metadata, parts...))
	}
	if len(answers) > 0 {
		answered = append(answered, ai.NewMessage(ai.RoleTool, nil, answers...))
	}
	return adapt.NewExchange(response, turn, own, answered), nil
}

func callOf(request *ai.ToolRequest) adapt.Call {
	call := adapt.Decoded(request.Ref, request.Name, request.Input)
	if call.Arguments = adapt.BlankIfEmpty(call.Arguments); request.Partial {
		call.Standing = adapt.CutOff
	}
	return call
}

func partOf(reply adapt.Reply[result]) *ai.Part {
	response := result{Output: reply.Words()}
	switch {
	case reply.Own != nil && reply.LeftOut != "":
		response.Output, response.Content = []any{reply.Own.Output, reply.LeftOut}, reply.Own.Content
	case reply.Own != nil:
		response = *reply.Own
	case reply.IsJSON && reply.LeftOut == "" && adapt.SurvivesFloat64(reply.Text):
		response.Output = json.RawMessage(reply.Text)
	}
	response.Ref, response.Name = reply.ID, reply.Tool
	return ai.NewToolResponsePart(&response)
}
