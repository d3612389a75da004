package agent

import (
	"context"

	"google.golang.org/genai"

	"github.com/airgen/airgen/examples/tools/genaiadapter"
)

// Gemini runs the loop on Google's Gen AI SDK.
func Gemini(ctx context.Context, client *genai.Client, runner genaiadapter.Runner, model, prompt string) (string, error) {
	config := &genai.GenerateContentConfig{Tools: runner.Tools()}
	contents := genai.Text(prompt)
	for range maxTurns {
		response, err := client.Models.GenerateContent(ctx, model, contents, config)
		if err != nil {
			return "", err
		}
		if len(response.Candidates) == 0 {
			return "", errNoAnswer
		}
		candidate := response.Candidates[0]
		replies := runner.Replies(ctx, candidate)
		if len(replies) == 0 {
			return response.Text(), nil
		}
		if candidate.Content != nil && len(candidate.Content.Parts) > 0 { // a malformed call leaves none
			contents = append(contents, candidate.Content)
		}
		contents = append(contents, replies...)
	}
	return "", errTooLong
}
