package openaiadapter

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/responses"

	"github.com/airgen/airgen/airgenrt/adapt"
)

// ResponsesTools returns the tools of a Responses request.
func (a Adapter) ResponsesTools() []responses.ToolUnionParam {
	var offered []responses.ToolUnionParam
	for _, t := range (Runner{Adapter: a}).settings().Offered() {
		function := adapt.Envelope[responses.FunctionToolParam](t)
		function.Name, function.Parameters, function.Strict = t.Name, t.Keywords(), openai.Bool(t.Strict)
		if t.Description != "" {
			function.Description = openai.String(t.Description)
		}
		offered = append(offered, responses.ToolUnionParam{OfFunction: &function})
	}
	return offered
}

// ResponsesReplies runs the function calls of a response in order, and returns the items that answer them.
func (a Adapter) ResponsesReplies(ctx context.Context, response *responses.Response) []responses.ResponseInputItemUnionParam {
	return Runner{Adapter: a}.ResponsesReplies(ctx, response)
}

// ResponsesReplies runs the function calls of a response, and returns the items that answer them in order.
func (r Runner) ResponsesReplies(ctx context.Context, response *responses.Response) []responses.ResponseInputItemUnionParam {
	var calls []functionCall
	ending := responseEnding(response)
	for i := range response.Output {
		if item := &response.Output[i]; item.Type == "function_call" {
			calls = append(calls, markedFunctionCall(ending, item, i == len(response.Output)-1))
		}
	}
	return r.answerResponses(ctx, calls)
}

// ResponsesReply runs one function call of a response, and returns the item that answers it. The response says
// whether it may run.
func (r Runner) ResponsesReply(ctx context.Context, response *responses.Response, item responses.ResponseOutputItemUnion) responses.ResponseInputItemUnionParam {
	isLast := len(response.Output) == 0 || response.Output[len(response.Output)-1].CallID == item.CallID
	return r.answerResponses(ctx, []functionCall{markedFunctionCall(responseEnding(response), &item, isLast)})[0]
}

func (r Runner) responsesSettings() adapt.Settings {
	s := r.settings()
	s.Namespace = r.Namespace
	return s
}

func (r Runner) answerResponses(ctx context.Context, calls []functionCall) (replies []responses.ResponseInputItemUnionParam) {
	plain := make([]adapt.Call, len(calls))
	for i, call := range calls {
		plain[i] = call.Call
	}
	for i, outcome := range adapt.RunAll[responses.ResponseInputItemFunctionCallOutputParam](ctx, r.responsesSettings(), plain) {
		output := outcome.Own
		if output == nil {
			output = new(responses.ResponseInputItemFunctionCallOutputParam)
			output.Output.OfString = openai.String(outcome.Text)
		}
		setText(&output.CallID, calls[i].ID)
		if caller := calls[i].caller; caller != nil {
			output.SetExtraFields(adapt.With(output.ExtraFields(), "caller", caller))
		}
		replies = append(replies, responses.ResponseInputItemUnionParam{OfFunctionCallOutput: output})
	}
	return replies
}

type functionCall struct {
	adapt.Call
	caller *caller // which the reply must repeat
}

// A caller is the model itself, or a program that it wrote.
type caller struct {
	Type string `json:"type"`
	ID   string `json:"caller_id,omitempty"`
}

func functionCallOf(item *responses.ResponseOutputItemUnion) functionCall {
	fields := adapt.Fields[struct {
		Namespace string
		Caller    caller
	}](item)
	call := functionCall{Call: adapt.Call{ID: item.CallID, Tool: item.Name, Namespace: fields.Namespace, Arguments: []byte(textOf(item.Arguments))}}
	if fields.Caller.Type != "" {
		call.caller = &fields.Caller
	}
	return call
}

func markedFunctionCall(ending adapt.Ending, item *responses.ResponseOutputItemUnion, isLast bool) functionCall {
	call := functionCallOf(item)
	if item.Status != "" && item.Status != "completed" {
		call.Issues = adapt.CutOff()
	}
	call.Call = ending.Mark(call.Call, isLast && item.Status == "")
	return call
}

func responseEnding(response *responses.Response) adapt.Ending {
	for i := range response.Output {
		for _, part := range response.Output[i].Content {
			if part.Type == "refusal" {
				return adapt.Discarded
			}
		}
	}
	if response.Status == responses.ResponseStatusIncomplete {
		return adapt.EndingOf(cmp.Or(response.IncompleteDetails.Reason, "max_output_tokens"))
	}
	return adapt.EndingOf(string(cmp.Or(response.Status, responses.ResponseStatusCompleted)))
}

// textOf reads a field that is a string in older versions of the SDK, and a union in later ones.
func textOf(field any) string {
	if text, ok := field.(string); ok {
		return text
	}
	var union struct{ OfString string }
	encoded, _ := json.Marshal(field) // the SDK decoded it from JSON
	_ = json.Unmarshal(encoded, &union)
	return union.OfString
}

// setText sets a field that is required in older versions of the SDK, and optional in later ones.
func setText[T string | param.Opt[string]](field *T, text string) {
	switch field := any(field).(type) {
	case *string:
		*field = text
	case *param.Opt[string]:
		*field = param.NewOpt(text)
	}
}
