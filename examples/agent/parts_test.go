package agent_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/document"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"
	"github.com/cloudwego/eino/schema"
	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/responses"
	goopenai "github.com/sashabaranov/go-openai"
	"github.com/tmc/langchaingo/llms"
	"google.golang.org/genai"

	"github.com/airgen/airgen/examples/tools/bedrockadapter"
	"github.com/airgen/airgen/examples/tools/einoadapter"
	"github.com/airgen/airgen/examples/tools/genaiadapter"
	"github.com/airgen/airgen/examples/tools/goopenaiadapter"
	"github.com/airgen/airgen/examples/tools/langchaingoadapter"
	"github.com/airgen/airgen/examples/tools/openaiadapter"
)

// Each of these returns two functions for a turn: one answers its second call alone, through a Runner, and the other
// answers them all, through the Adapter.
var parts = map[string]func(t *testing.T, s setup, turn call) (one, all func() any){
	"chat": func(t *testing.T, s setup, turn call) (one, all func() any) {
		choice, r := decode[openai.ChatCompletion](t, []byte(chatWire.answer(turn))).Choices[0], openaiadapter.Runner{Adapter: s.withStrict()}
		return func() any { return r.ChatReply(t.Context(), choice, choice.Message.ToolCalls[1]) },
			func() any { return r.Adapter.ChatReplies(t.Context(), choice) }
	},
	"responses": func(t *testing.T, s setup, turn call) (one, all func() any) {
		response, r := decode[*responses.Response](t, []byte(responsesWire.answer(turn))), openaiadapter.Runner{Adapter: s.withStrict()}
		return func() any { return r.ResponsesReply(t.Context(), response, response.Output[2]) },
			func() any { return r.Adapter.ResponsesReplies(t.Context(), response) }
	},
	"anthropic": func(t *testing.T, s setup, turn call) (one, all func() any) {
		message, r := decode[*anthropic.Message](t, []byte(anthropicWire.answer(turn))), s.anthropic()
		return func() any { return r.Reply(t.Context(), message, message.Content[1]) },
			func() any { return r.Adapter.Replies(t.Context(), message) }
	},
	"genai": func(t *testing.T, s setup, turn call) (one, all func() any) {
		candidate, r := decode[genai.GenerateContentResponse](t, []byte(geminiWire.answer(turn))).Candidates[0], genaiadapter.Runner{Adapter: s.plain()}
		return func() any { return r.Reply(t.Context(), candidate, candidate.Content.Parts[1].FunctionCall) },
			func() any { return r.Adapter.Replies(t.Context(), candidate) }
	},
	"goopenai": func(t *testing.T, s setup, turn call) (one, all func() any) {
		choice := decode[goopenai.ChatCompletionResponse](t, []byte(chatWire.answer(turn))).Choices[0]
		r := goopenaiadapter.Runner{Adapter: goopenaiadapter.Adapter(s.withStrict())}
		return func() any { return r.Reply(t.Context(), choice, choice.Message.ToolCalls[1]) },
			func() any { return r.Adapter.Replies(t.Context(), choice) }
	},
	"langchaingo": func(t *testing.T, s setup, turn call) (one, all func() any) {
		choice, r := &llms.ContentChoice{StopReason: turn.ending}, langchaingoadapter.Runner{Adapter: langchaingoadapter.Adapter(s.withStrict())}
		for _, c := range turn.calls() {
			choice.ToolCalls = append(choice.ToolCalls, llms.ToolCall{ID: c.id, FunctionCall: &llms.FunctionCall{Name: c.tool, Arguments: c.arguments}})
		}
		return func() any { return r.Reply(t.Context(), choice, choice.ToolCalls[1]) },
			func() any { return r.Adapter.Replies(t.Context(), choice) }
	},
	"eino": func(t *testing.T, s setup, turn call) (one, all func() any) {
		message := &schema.Message{ResponseMeta: &schema.ResponseMeta{FinishReason: turn.ending}}
		for _, c := range turn.calls() {
			message.ToolCalls = append(message.ToolCalls, einoCall(c.id, c.tool, c.arguments))
		}
		r := einoadapter.Runner{Adapter: einoadapter.Adapter(s.plain())}
		return func() any { return r.Reply(t.Context(), message, message.ToolCalls[1]) },
			func() any { return r.Adapter.Replies(t.Context(), message) }
	},
	"bedrock": func(t *testing.T, s setup, turn call) (one, all func() any) {
		var message types.ConverseOutputMemberMessage
		var use types.ToolUseBlock
		for _, c := range turn.calls() {
			input := document.NewLazyDocument(decode[map[string]any](t, []byte(c.arguments)))
			use = types.ToolUseBlock{ToolUseId: aws.String(c.id), Name: aws.String(c.tool), Input: input}
			message.Value.Content = append(message.Value.Content, &types.ContentBlockMemberToolUse{Value: use})
		}
		output := &bedrockruntime.ConverseOutput{Output: &message, StopReason: types.StopReason(turn.reason("", "tool_use", ""))}
		r := bedrockadapter.Runner{Adapter: bedrockadapter.Adapter(s.withStrict())}
		return func() any { return r.Reply(t.Context(), output, use) }, func() any { return r.Adapter.Replies(t.Context(), output) }
	},
}

func TestOneCallOnItsOwn(t *testing.T) {
	for name, prepare := range parts {
		t.Run(name, func(t *testing.T) {
			for ending, want := range map[string]struct {
				text string
				ran  []string
			}{"": {"runbooks", []string{"t_1", "t_0", "t_1"}}, "cancelled": {"none of its calls ran", nil}} {
				config, ran := counted()
				turn := dryRun.and(search)
				turn.id, turn.ending = "t", ending
				one, all := prepare(t, config, turn)
				for _, answer := range []any{one(), all()} {
					text, err := json.Marshal(answer)
					must(t, err)
					if !strings.Contains(string(text), want.text) || !strings.Contains(string(text), `"t_1"`) {
						t.Errorf("%q: got %s", ending, text)
					}
				}
				if !slices.Equal(*ran, want.ran) {
					t.Errorf("%q: ran %q", ending, *ran)
				}
			}
		})
	}
}

func TestResponsesTakesAResponseBuiltInGo(t *testing.T) {
	config, ran := counted()
	ours := responses.ResponseOutputItemUnion{Type: "function_call", CallID: "ours", Name: search.tool}
	ours.Arguments.OfString = search.arguments
	theirs := ours
	theirs.CallID, theirs.Namespace = "theirs", "crm"
	config.withStrict().ResponsesReplies(t.Context(), &responses.Response{Output: []responses.ResponseOutputItemUnion{ours, theirs}})
	if !slices.Equal(*ran, []string{"ours"}) {
		t.Errorf("ran %q", *ran)
	}
}

func TestAnthropicRunsNothingFromAMessageThatNeverEnded(t *testing.T) {
	config, ran := counted()
	if replies := config.anthropic().Replies(t.Context(), twoSearches(t, "")); len(replies[0].OfUser.Content) != 2 || len(*ran) > 0 {
		t.Errorf("got %+v, and ran %q", replies, *ran)
	}
}

func TestBedrockKeepsLargeIntegers(t *testing.T) {
	config, _ := counted()
	got := playBedrock(t, config, call{tool: "get_order", arguments: `{"id":9007199254740993}`}).replies[0]
	if !strings.Contains(got.text, "9007199254740993") {
		t.Errorf("got %s", got.text)
	}
}

func TestBedrockCanOmitTheErrorMark(t *testing.T) {
	config, _ := counted()
	for omit, want := range map[bool]types.ToolResultStatus{false: types.ToolResultStatusError, true: ""} {
		runner := bedrockadapter.Runner{Adapter: bedrockadapter.Adapter(config.withStrict()), OmitStatus: omit}
		block := runner.Reply(t.Context(), &bedrockruntime.ConverseOutput{StopReason: "tool_use"}, types.ToolUseBlock{Name: aws.String("search")})
		if got := block.(*types.ContentBlockMemberToolResult).Value.Status; got != want {
			t.Errorf("OmitStatus is %t, and the status %q", omit, got)
		}
	}
}
