package openaiadapter

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/responses"

	"github.com/airgen/airgen/airgenrt/adapt"
)

type responsesResult = responses.ResponseInputItemFunctionCallOutputParam

// callFields are the keys of a function call that differ between versions of the SDK.
type callFields struct {
	Namespace string
	Arguments any
	Caller    struct { // the model itself, or a program that it wrote
		Type string `json:"type"`
		ID   string `json:"caller_id,omitempty"`
	}
}

func responseTurnOf(response *responses.Response) adapt.Turn {
	turn := adapt.Turn{Ending: adapt.ResponseEnding(string(response.Status), response.IncompleteDetails.Reason)}
	for i := range response.Output {
		item := &response.Output[i]
		if turn.LastIsWhole = item.Type != "function_call"; !turn.LastIsWhole {
			turn.Calls = append(turn.Calls, functionCallOf(item))
		}
		for _, part := range item.Content {
			if part.Type == "refusal" {
				turn.Ending = adapt.Discarded
			}
		}
	}
	return turn
}

func functionCallOf(item *responses.ResponseOutputItemUnion) adapt.Call {
	fields := adapt.Fields[callFields](item)
	call := adapt.Call{ID: item.CallID, Tool: item.Name, Namespace: fields.Namespace, Arguments: []byte(textOf(item.Arguments))}
	if _, isText := fields.Arguments.(string); !isText && fields.Arguments != nil && item.RawJSON() != "" {
		call.Standing = adapt.Garbled
	} else if item.Status != "" && item.Status != "completed" {
		call.Standing = adapt.CutOff
	}
	return call
}

// ownItems returns the output of a response as input, with its function calls as the replies have them.
func ownItems(response *responses.Response, replies []adapt.Reply[responsesResult]) (items []responses.ResponseInputItemUnionParam) {
	output := response.Output
	for len(output) > 0 && output[len(output)-1].Type == "reasoning" { // which is refused without the item that it led to
		output = output[:len(output)-1]
	}
	// Reasoning that is only an id means nothing unless the response was stored, and nor do the ids that go with it.
	isOnlyAnID := func(item responses.ResponseOutputItemUnion) bool {
		return item.Type == "reasoning" && item.EncryptedContent == "" && len(item.Content) == 0
	}
	dropsIDs := slices.ContainsFunc(output, isOnlyAnID)
	for _, item := range output {
		switch {
		case item.Type == "function_call":
			if dropsIDs {
				item.ID = ""
			}
			items, replies = append(items, ownCall(&item, replies[0])), replies[1:]
		case item.RawJSON() != "" && !isOnlyAnID(item):
			members := adapt.Fields[map[string]json.RawMessage](item)
			if dropsIDs && item.Type == "message" {
				delete(members, "id")
			}
			items = append(items, param.Override[responses.ResponseInputItemUnionParam](adapt.Convert[json.RawMessage](members)))
		}
	}
	return items
}

func ownCall(item *responses.ResponseOutputItemUnion, reply adapt.Reply[responsesResult]) responses.ResponseInputItemUnionParam {
	call := responses.ResponseInputItemParamOfFunctionCall(reply.Arguments, reply.ID, reply.Tool)
	extras := withCaller(nil, item)
	if item.ID != "" {
		call.OfFunctionCall.ID = openai.String(item.ID)
	}
	if reply.Namespace != "" {
		extras = adapt.With(extras, "namespace", reply.Namespace)
	}
	call.OfFunctionCall.SetExtraFields(extras)
	return call
}

func withCaller(extras map[string]any, call *responses.ResponseOutputItemUnion) map[string]any {
	if caller := adapt.Fields[callFields](call).Caller; caller.Type != "" {
		return adapt.With(extras, "caller", caller)
	}
	return extras
}

func outputsOf(response *responses.Response, replies []adapt.Reply[responsesResult]) (outputs []responses.ResponseInputItemUnionParam) {
	for i := range response.Output {
		if item := &response.Output[i]; item.Type == "function_call" {
			outputs = append(outputs, outputOf(item, replies[len(outputs)]))
		}
	}
	return outputs
}

func outputOf(call *responses.ResponseOutputItemUnion, reply adapt.Reply[responsesResult]) responses.ResponseInputItemUnionParam {
	result := cmp.Or(reply.Own, new(responsesResult))
	text, parts := reply.Words(), slices.Clip(result.Output.OfResponseFunctionCallOutputItemArray)
	if reply.Own != nil {
		text = reply.After(result.Output.OfString.Value)
	}
	result.Output = responses.ResponseInputItemFunctionCallOutputOutputUnionParam{}
	if len(parts)+len(reply.Attachments) == 0 {
		result.Output.OfString = openai.String(text)
	} else if text != "" {
		parts = append(parts, responses.ResponseFunctionCallOutputItemUnionParam{OfInputText: &responses.ResponseInputTextContentParam{Text: text}})
	}
	for _, a := range reply.Attachments {
		var part responses.ResponseFunctionCallOutputItemUnionParam
		if url := openai.String("data:" + a.MIMEType + ";base64," + a.Base64()); a.MIMEType == adapt.PDF {
			part.OfInputFile = &responses.ResponseInputFileContentParam{FileData: url, Filename: openai.String("attachment.pdf")}
		} else {
			part.OfInputImage = &responses.ResponseInputImageContentParam{ImageURL: url}
		}
		parts = append(parts, part)
	}
	if len(parts) > 0 {
		result.Output.OfResponseFunctionCallOutputItemArray = parts
	}
	setText(&result.CallID, reply.ID)
	result.SetExtraFields(withCaller(result.ExtraFields(), call))
	return responses.ResponseInputItemUnionParam{OfFunctionCallOutput: result}
}

// textOf reads a field that is a string in older versions of the SDK, and a union in later ones.
func textOf(field any) string {
	if text, ok := field.(string); ok {
		return text
	}
	return adapt.Convert[struct{ OfString string }](field).OfString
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
