package fantasyadapter

import (
	"bytes"
	"context"
	"slices"

	"charm.land/fantasy"

	"github.com/airgen/airgen/airgenrt/adapt"
)

// Model wraps a model as [Adapter.NewAgent] does. It is for one that a PrepareStep or a ModelProvider swaps in.
func Model(model fantasy.LanguageModel) fantasy.LanguageModel {
	if _, isWrapped := model.(judgingModel); isWrapped {
		return model
	}
	return judgingModel{model}
}

type judgingModel struct{ fantasy.LanguageModel }

func (m judgingModel) Generate(ctx context.Context, request fantasy.Call) (*fantasy.Response, error) {
	s, body := sessionOf(ctx), new(bytes.Buffer)
	response, err := m.LanguageModel.Generate(context.WithValue(ctx, bodyKey{}, body), s.prepared(request))
	if err != nil {
		return nil, err
	}
	turn := adapt.Turn{Ending: endingOf(request, response.FinishReason, response.Usage)}
	var places []int
	for i, content := range response.Content {
		if use, ok := fantasy.AsContentType[fantasy.ToolCallContent](content); ok && !use.ProviderExecuted {
			turn.Calls, places = append(turn.Calls, m.callOf(use.ToolCallID, use.ToolName, use.Input)), append(places, i)
		}
	}
	calls, err := m.checked(ctx, turn, body.Bytes())
	if err != nil {
		return nil, err
	}
	for i, call := range calls {
		use, _ := fantasy.AsContentType[fantasy.ToolCallContent](response.Content[places[i]])
		use.ToolCallID, use.Input = call.ID, s.keep(call, use.Input)
		response.Content[places[i]] = use
	}
	return response, nil
}

// Stream holds each whole call back until the turn has ended.
func (m judgingModel) Stream(ctx context.Context, request fantasy.Call) (fantasy.StreamResponse, error) {
	s, body := sessionOf(ctx), new(bytes.Buffer)
	parts, err := m.LanguageModel.Stream(context.WithValue(ctx, bodyKey{}, body), s.prepared(request))
	if err != nil {
		return nil, err
	}
	return func(yield func(fantasy.StreamPart) bool) {
		var turn adapt.Turn
		var held []fantasy.StreamPart
		written := map[string][]byte{}
		for part := range parts {
			switch {
			case part.Type == fantasy.StreamPartTypeToolInputDelta:
				written[part.ID] = append(written[part.ID], part.Delta+part.ToolCallInput...)
			case part.Type == fantasy.StreamPartTypeToolCall && !part.ProviderExecuted:
				if part.ToolCallInput == "{}" { // which Anthropic's SDK puts for broken input
					part.ToolCallInput = string(written[part.ID])
				}
				delete(written, part.ID)
				turn.Calls, held = append(turn.Calls, m.callOf(part.ID, part.ToolCallName, part.ToolCallInput)), append(held, part)
				continue
			case part.Type == fantasy.StreamPartTypeFinish:
				turn.Ending = endingOf(request, part.FinishReason, part.Usage)
				calls, err := m.checked(ctx, turn, body.Bytes())
				if err != nil {
					yield(fantasy.StreamPart{Type: fantasy.StreamPartTypeError, Error: err})
					return
				}
				for i, call := range calls {
					if held[i].ID, held[i].ToolCallInput = call.ID, s.keep(call, held[i].ToolCallInput); !yield(held[i]) {
						return
					}
				}
				turn, held = adapt.Turn{}, nil
			}
			if !yield(part) {
				return
			}
		}
		if held != nil {
			yield(fantasy.StreamPart{Type: fantasy.StreamPartTypeError, Error: adapt.ErrBrokenOff})
		}
	}, nil
}

// endingOf counts tokens too, for a provider such as Kronk, which says tool-calls of any turn that has one and uses no
// HTTP client.
func endingOf(request fantasy.Call, reason fantasy.FinishReason, usage fantasy.Usage) adapt.Ending {
	ending := adapt.EndingOf(string(reason))
	if limit := request.MaxOutputTokens; limit != nil && usage.OutputTokens >= *limit {
		return max(ending, adapt.Limited)
	}
	return ending
}

// keepText are the providers that pass on the arguments as the model wrote them.
var keepText = []string{"anthropic", "azure", "bedrock", "openai", "openai-compat", "openrouter", "vercel"}

func (m judgingModel) callOf(id, tool, input string) adapt.Call {
	call := adapt.Call{ID: id, Tool: tool, Arguments: adapt.BlankIfEmpty([]byte(input))}
	if !slices.Contains(keepText, m.Provider()) {
		call.Standing = adapt.Reencoded
	}
	return call
}

// keep holds a call for its tool, and returns the input to show Fantasy: for one of ours, nothing that it would repair.
func (s *session) keep(call adapt.Call, input string) string {
	s.judged.Store(call.ID, call)
	if _, isOurs := s.tools[call.Tool]; isOurs {
		return adapt.HarmlessArguments(call.Arguments)
	}
	return input
}

// prepared returns a request with the whole schema of each tool, and a history whose calls every provider can read.
func (s *session) prepared(request fantasy.Call) fantasy.Call {
	s.judged.Clear()
	request.Tools, request.Prompt = slices.Clone(request.Tools), slices.Clone(request.Prompt)
	offered := map[string]bool{}
	for i, tool := range request.Tools {
		offered[tool.GetName()] = true
		function, isFunction := tool.(fantasy.FunctionTool)
		if ours, ok := s.tools[function.Name]; ok && isFunction {
			function.InputSchema = adapt.Convert[map[string]any](ours.Input)
			if required := adapt.Convert[[]string](function.InputSchema["required"]); required != nil {
				function.InputSchema["required"] = required // the only type that some providers look for
			}
			request.Tools[i] = function
		}
	}
	for i := range request.Prompt {
		parts := slices.Clone(request.Prompt[i].Content)
		for j, part := range parts {
			if use, ok := fantasy.AsMessagePart[fantasy.ToolCallPart](part); ok && !use.ProviderExecuted {
				if use.Input = adapt.HarmlessArguments([]byte(use.Input)); !offered[use.ToolName] {
					use.ToolName = adapt.HarmlessName(use.ToolName)
				}
				parts[j] = use
			}
		}
		request.Prompt[i].Content = parts
	}
	return request
}
