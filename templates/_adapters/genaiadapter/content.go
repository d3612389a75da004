package genaiadapter

import (
	"encoding/json"
	"reflect"
	"slices"

	"google.golang.org/genai"

	"github.com/airgen/airgen/airgenrt/adapt"
)

type result = genai.FunctionResponse

func partsOf(candidate *genai.Candidate) []*genai.Part {
	if candidate.Content == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(candidate.Content.Parts), func(part *genai.Part) bool {
		return part == nil || reflect.ValueOf(*part).IsZero() // the API sends empty text, and refuses it
	})
}

func turnOf(candidate *genai.Candidate) adapt.Turn {
	turn := adapt.Turn{Ending: adapt.EndingOf(string(candidate.FinishReason)), LastIsWhole: true, NeedsNoIDs: true}
	for _, part := range partsOf(candidate) {
		if part.FunctionCall != nil {
			turn.Calls = append(turn.Calls, callOf(part.FunctionCall))
		}
	}
	return turn
}

func callOf(use *genai.FunctionCall) adapt.Call {
	call := adapt.Decoded(use.ID, use.Name, use.Args)
	if isPartial(use) {
		call.Standing = adapt.CutOff
	}
	return call
}

func isPartial(use *genai.FunctionCall) bool {
	return len(use.PartialArgs) > 0 || use.WillContinue != nil && *use.WillContinue
}

// ownContents returns the model's content, with its thought signatures, and its calls as the replies have them.
func ownContents(candidate *genai.Candidate, replies []adapt.Reply[result]) []*genai.Content {
	parts := partsOf(candidate)
	for i, part := range parts {
		if part.FunctionCall != nil {
			edited := *part
			edited.FunctionCall = &genai.FunctionCall{ID: replies[0].ID, Name: replies[0].Tool, Args: part.FunctionCall.Args}
			parts[i], replies = &edited, replies[1:]
		}
	}
	return contents(parts, genai.RoleModel)
}

func contents(parts []*genai.Part, role genai.Role) []*genai.Content {
	if len(parts) == 0 {
		return nil
	}
	return []*genai.Content{genai.NewContentFromParts(parts, role)}
}

func partOf(reply adapt.Reply[result]) *genai.Part {
	response := reply.Own
	if response == nil {
		key := "output"
		if reply.IsError {
			key = "error"
		}
		var value any = reply.Text
		if reply.IsJSON && adapt.SurvivesFloat64(reply.Text) { // the SDK passes each request through a map
			value = json.RawMessage(reply.Text)
		}
		response = &result{Response: map[string]any{key: value}}
	}
	response.ID, response.Name, response.Parts = reply.ID, reply.Tool, slices.Clip(response.Parts)
	if reply.LeftOut != "" {
		response.Response = adapt.With(response.Response, "attachments", reply.LeftOut)
	}
	for _, a := range reply.Attachments {
		response.Parts = append(response.Parts, genai.NewFunctionResponsePartFromBytes(a.Data, a.MIMEType))
	}
	return &genai.Part{FunctionResponse: response}
}

func carries(mimeType string, _ int) bool {
	return slices.Contains([]string{"image/png", "image/jpeg", "image/webp", adapt.PDF, "text/plain"}, mimeType)
}

func unwrap(result any) any {
	if part, ok := result.(*genai.Part); ok && part != nil && part.FunctionResponse != nil {
		return part.FunctionResponse
	}
	return result
}
